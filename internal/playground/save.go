package playground

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/mover"
)

// save writes what led up to the moment shown as a scenario.
func (s *session) save() error {
	moments := s.history.take()
	first, last := moments[0], moments[len(moments)-1]
	switch {
	case len(moments) < 2:
		return errors.New("nothing has been played since the last restart or edit, so there is nothing to save")
	case last.truth.Set.Digest() != s.set.Set.Digest():
		return errors.New("this was played before the set was edited, so it would not run the same; play on, then save")
	}
	dir, err := filepath.Abs(s.options.SaveDir)
	if err != nil {
		return err
	}
	take := defs.Take{
		Set: reference(s.options.Set, s.set.Origin, dir), Level: reference(s.options.Level, s.level.Origin, dir), TickRate: tickRate,
		Inputs: each(moments[1:], func(m *moment) mover.Input { return m.truth.Input }),
	}
	if first.spawn != nil {
		take.Spawn = *first.spawn
	} else {
		take.Spawn, take.StartTick, take.Exact = spawnAt(&first.truth.Character, first.truth.Set), first.truth.tick, &first.truth.State
	}
	text, err := take.Scenario(s.set.Set)
	if err != nil {
		return err
	}
	path := freeName(s.options.SaveDir)
	err = atomicfile.Write(path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s%s", text, ending(&last.truth.Character))
		return err
	})
	if err == nil {
		s.notify(fmt.Sprintf("Saved %.1f s. Run it with: footwork run %s", float64(len(take.Inputs))/tickRate, path))
	}
	return err
}

// reference returns how a scenario in a folder names what the user named.
func reference(name string, origin defs.Origin, dir string) string {
	if len(origin.Files) == 0 {
		return name // it is built in
	}
	path, _ := filepath.Abs(name) // it fails only with no working folder, and dir came from that
	if relative, err := filepath.Rel(dir, path); err == nil {
		// The dot keeps it from being taken for a built-in name.
		return "./" + filepath.ToSlash(relative)
	}
	return path
}

// ending makes the scenario check itself: it expects the very place where play ended.
func ending(c *mover.Character) string {
	exactly := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	p := c.State.Position()
	return fmt.Sprintf("\n# Where play ended. The hash of the last row was %016x.\nexpect:\n  - finally: \"position.x == %s && position.y == %s && position.z == %s\"\n",
		c.Set.Hash(&c.State), exactly(p.X), exactly(p.Y), exactly(p.Z))
}

func freeName(dir string) string {
	for n := 1; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("take-%d.yaml", n))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
