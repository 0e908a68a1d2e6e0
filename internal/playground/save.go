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
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// save writes what led up to the record shown as a scenario.
func (s *session) save() error {
	records := s.history.savableRange()
	first, last := records[0], records[len(records)-1]
	switch {
	case len(records) < 2 && last.frame.Traffic != nil && last.frame.Traffic.SavedMoves:
		return errors.New("play with saved moves cannot be saved as a scenario; choose rollback, or no latency, and play on")
	case len(records) < 2:
		return errors.New("nothing has been played since the last restart or edit, so there is nothing to save")
	case len(s.sliders.changed) > 0:
		return errors.New("a scenario uses the set's files, which lack what the sliders say; write or revert them, then save")
	case last.authoritative.Set.Digest() != s.set.Set.Digest() || last.level != s.level:
		return errors.New("this was played before the last edit, so it would not run the same; play on, then save")
	case first.spawn == nil && first.bodies.base != nil:
		return errors.New("a scenario's rigid bodies start as the level has them; restart with R, play for under 30 s, then save")
	}
	dir, err := filepath.Abs(s.options.SaveDir)
	if err != nil {
		return err
	}
	take := defs.Take{
		Set: reference(s.options.Set, s.set.Origin, dir), Level: reference(s.options.Level, s.level.Origin, dir), TickRate: tickRate,
		Inputs: mapSlice(records[1:], func(m *tickRecord) mover.Input { return m.authoritative.Input }),
	}
	if first.spawn != nil {
		take.Spawn = *first.spawn
	} else {
		take.Spawn, take.StartTick, take.Exact = spawnAt(&first.authoritative.Character, first.authoritative.Set), first.authoritative.tick, &first.authoritative.State
	}
	text, err := take.Scenario(s.set.Set)
	if err != nil {
		return err
	}
	path := freeName(s.options.SaveDir)
	err = atomicfile.Write(path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s%s", text, finalExpectation(&last.authoritative.Character))
		return err
	})
	if err == nil {
		s.notify(fmt.Sprintf("Saved %.1f s. Run it with: footwork run %s", float64(len(take.Inputs))/tickRate, textfmt.Argument(path)))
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

// finalExpectation makes the scenario check itself: it expects the very place where play ended.
func finalExpectation(c *mover.Character) string {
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
