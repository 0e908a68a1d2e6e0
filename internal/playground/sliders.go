package playground

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/mover/geom"
)

// usualSettings have sliders even if the set's own file does not give them.
var usualSettings = []string{"max_walk_speed", "max_acceleration", "jump_z_velocity", "gravity_scale", "air_control"}

// sliders are numbers that have been changed on the page, and are laid over the set's files until they are written.
type sliders struct {
	written *defs.Design // as the files have it
	changed []defs.Number
}

func nameOf(n defs.Number) string { return strings.Join(n.Path, ".") }

func findNumber(numbers []defs.Number, name string) int {
	return slices.IndexFunc(numbers, func(n defs.Number) bool { return n.Formula == "" && nameOf(n) == name })
}

// useFiles takes a new version of the files. Where that changes or removes a number, its slider gives way.
func (l *sliders) useFiles(design *defs.Design) {
	l.changed = slices.DeleteFunc(l.changed, func(n defs.Number) bool {
		was, is := findNumber(l.written.Numbers, nameOf(n)), findNumber(design.Numbers, nameOf(n))
		return is < 0 || design.Numbers[is].Value != l.written.Numbers[was].Value
	})
	l.written = design
}

// design returns the set with some changes.
func (l *sliders) design(options Options, changed []defs.Number) (*defs.Design, error) {
	if len(changed) == 0 {
		return l.written, nil
	}
	options.Loader.Numbers = changed
	return options.Loader.LoadDesign(options.Set)
}

// file returns the set's own, unless it is built in.
func (l *sliders) file() string {
	if len(l.written.Files) == 0 {
		return ""
	}
	return l.written.Files[0]
}

func (l *sliders) info() *numbersInfo {
	const farthest = 1e9 // JSON has no infinity
	info, own := &numbersInfo{List: []numberInfo{}}, l.written.OwnNumbers()
	if l.file() != "" {
		info.File = filepath.Base(l.file())
	}
	for _, n := range l.written.Numbers {
		name, value := nameOf(n), n.Value
		if i := findNumber(l.changed, name); i >= 0 {
			value = l.changed[i].Value
		}
		if usual := findNumber(own, name) >= 0 || n.Path[0] == "settings" && slices.Contains(usualSettings, n.Path[1]); n.Formula == "" {
			info.List = append(info.List, numberInfo{name, n.Unit, value, n.Value, math.Max(n.Min, -farthest), math.Min(n.Max, farthest), usual})
		}
	}
	return info
}

func (s *session) tune(name string, value float64) error {
	i := findNumber(s.sliders.written.Numbers, name)
	if i < 0 {
		s.sendSet() // the page waits for an answer
		return fmt.Errorf("the set no longer has the number %s", name)
	}
	n := s.sliders.written.Numbers[i]
	changed := slices.DeleteFunc(slices.Clone(s.sliders.changed), func(other defs.Number) bool { return nameOf(other) == name })
	if value = geom.Clamp(value, n.Min, n.Max); value != n.Value {
		n.Value = value
		changed = append(changed, n)
	}
	return s.useNumbers(changed)
}

func (s *session) useNumbers(changed []defs.Number) error {
	design, err := s.sliders.design(s.options, changed)
	if err != nil {
		s.sendSet() // which puts the slider back
		return err
	}
	c := s.assets
	c.set, s.sliders.changed = design, changed
	s.useAssets(c, true)
	return nil
}

// writeNumbers puts the sliders' values into the set's own file, as that is now. The watcher then loads it.
func (s *session) writeNumbers() error {
	path := s.sliders.file()
	if path == "" {
		return errors.New("a built-in set cannot be changed; footwork init makes one of your own")
	}
	text, err := os.ReadFile(path) //nolint:gosec // the user named it
	if err != nil {
		return err
	}
	if text, err = defs.SetNumbers(text, s.sliders.changed); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
