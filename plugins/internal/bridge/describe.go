// Package bridge is the mode type "plugin". It packs characters into rows of numbers, has
// a [Proposer] propose for them, and checks and applies the answers.
//
// A plugin in another process and a Go type in this one are both Proposers, and share all
// else, which is why they give the same bits. The package links no gRPC.
package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/param"
)

// The limits of a description. They keep a row under 1,000 numbers.
const (
	maxModes  = 64
	maxParams = 64
	maxMemory = 32
	maxProbes = 16
)

// Description is what a plugin says of one of its modes. See Mode in plugin.proto.
type Description struct {
	Name, Help, Version string
	MovesBy             motion.Executor
	OnLand, OnFall      mover.ModeName
	Rotates             bool

	Readings []string
	Params   []param.Param
	Memory   []Memory
	Probes   []Probe
}

// Memory is a value that the host keeps for a mode.
type Memory struct {
	Name     string
	Kind     param.Kind
	Variable bool
}

// Probe is a question to the level, answered in every row.
type Probe struct {
	Name, Toward, Reach string
	Ray                 bool
	Tag, Nearest, When  string
}

// Width is how many numbers of a row its answer takes.
func (p Probe) Width() int {
	if p.Nearest != "" {
		return lineWidth
	}
	return HitWidth
}

// Fingerprint is the same for two descriptions unless they could give different results.
func (d *Description) Fingerprint() string {
	// Package steer asks for the shape's readings whether or not a mode uses them. They are left out
	// so that a mode which was built before there were any still agrees with itself.
	read := slices.DeleteFunc(slices.Clone(d.Readings), func(name string) bool { return slices.Contains(ShapeReadings, name) })
	text := fmt.Sprintln(d.Name, d.Version, d.MovesBy, d.OnLand, d.OnFall, read, d.Memory, d.Probes)
	if d.Rotates {
		text += "rotates\n"
	}
	for _, p := range d.Params {
		text += fmt.Sprintln(p.Name, p.Kind, p.Default, p.Min, p.Max, p.Choices)
	}
	return text
}

var (
	fieldName  = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	pluginName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`)
)

// CheckName refuses a name for a plugin that is anything more than a name, such as a path.
func CheckName(name string) error {
	if !pluginName.MatchString(name) {
		return fmt.Errorf("%q cannot name a plugin; use up to 64 small letters, digits, - and _, starting with a letter, and no path", name)
	}
	return nil
}

// nameSet refuses names that are badly spelt or given twice.
type nameSet map[string]bool

func (taken nameSet) add(name string) error {
	if !fieldName.MatchString(name) {
		return fmt.Errorf("%.80q cannot be a name; use small letters, digits and _, starting with a letter", name)
	}
	if taken[name] {
		return fmt.Errorf("%q is declared twice", name)
	}
	taken[name] = true
	return nil
}

func (d *Description) check() error {
	if len(d.Params) > maxParams || len(d.Memory) > maxMemory || len(d.Probes) > maxProbes || len(d.Readings) > len(readings) {
		return fmt.Errorf("a mode has at most %d parameters, %d memories, %d probes and %d readings", maxParams, maxMemory, maxProbes, len(readings))
	}
	var errs []error
	if !slices.Contains([]motion.Executor{"ground", "air", "free", "noclip"}, d.MovesBy) {
		errs = append(errs, fmt.Errorf("moves_by is %.80q, but must be ground, air, free or noclip", d.MovesBy))
	}
	taken := nameSet{}
	for _, p := range d.Params {
		errs = append(errs, taken.add(p.Name), checkDefault(p))
	}
	for _, m := range d.Memory {
		if errs = append(errs, taken.add(m.Name)); width(m.Kind) == 0 {
			errs = append(errs, fmt.Errorf("memory %q must be a number, a boolean or a vector", m.Name))
		}
	}
	for _, p := range d.Probes {
		errs = append(errs, taken.add(p.Name))
	}
	return errors.Join(errs...)
}

// width is how many numbers of a row a kind takes.
func width(kind param.Kind) int {
	switch kind {
	case param.KindNumber, param.KindBool:
		return 1
	case param.KindVector:
		return 3
	}
	return 0
}

func isText(kind param.Kind) bool { return kind == param.KindText || kind == param.KindMode }

func checkDefault(p param.Param) error {
	if !isText(p.Kind) && width(p.Kind) == 0 {
		return fmt.Errorf("parameter %q must be a number, a boolean, a vector, text or a mode", p.Name)
	}
	value, err := defaultOf(p)
	if err != nil {
		return fmt.Errorf("the default of %s, %.80q, is not a %s", p.Name, p.Default, p.Kind)
	}
	if err := checkConstant(p, value); err != nil {
		return fmt.Errorf("by default %w", err)
	}
	return nil
}

// defaultOf returns a float64, bool, geom.Vec3 or string.
func defaultOf(p param.Param) (any, error) {
	if !isText(p.Kind) {
		zero := map[param.Kind]string{param.KindBool: "false", param.KindNumber: "0", param.KindVector: "[0,0,0]"}[p.Kind]
		p.Default = cmp.Or(strings.ReplaceAll(p.Default, " ", ""), zero)
	}
	return p.ParseDefault()
}

func checkConstant(p param.Param, value any) error {
	within := func(x float64) bool { return x >= p.Min && x <= p.Max && !math.IsInf(x, 0) }
	fits := true
	switch v := value.(type) {
	case float64:
		fits = within(v)
	case geom.Vec3:
		fits = within(v.X) && within(v.Y) && within(v.Z)
	case string:
		if len(p.Choices) > 0 && !slices.Contains(p.Choices, v) {
			return fmt.Errorf("%s is %q, but must be one of %s", p.Name, v, strings.Join(p.Choices, ", "))
		}
		if len(v) > maxText {
			return fmt.Errorf("%s is over %d bytes long", p.Name, maxText)
		}
	}
	if !fits {
		return fmt.Errorf("%s is %v, but must be from %g to %g", p.Name, value, p.Min, p.Max)
	}
	return nil
}
