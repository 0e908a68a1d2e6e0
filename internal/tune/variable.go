package tune

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
)

// variable is a number of the set that the search may change. The search works on its offset, which is
// zero for the set's own value. It is about the logarithm of the ratio to that, but can reach zero.
type variable struct {
	defs.Number
	name       string
	scale      float64 // under which the offset is linear
	low, high  float64 // of the offset
	reluctance float64 // how much a change counts against it, beside others that would do as well
}

// maxOffset lets a number grow some 400 times.
const maxOffset = 6

// usualSize, by unit, is what a setting that is zero might become.
var usualSize = map[string]float64{"cm/s²": 500, "cm/s": 100, "cm": 20, "°": 10, "°/s": 100, "1/s": 1, "s": 0.1}

// fixedSettings start the names of those that say what a character is, and not how it moves. They change
// only if they are asked for.
var fixedSettings = []string{"capsule_", "collision_", "max_simulation_", "max_depenetration_", "braking_sub_step_time", "jump_max_count"}

func newVariable(n defs.Number) variable {
	v := variable{Number: n, name: strings.Join(n.Path, "."), scale: math.Abs(n.Value) / 10, reluctance: 1}
	if len(n.Path) == 2 {
		v.name = n.Path[1]
	}
	switch {
	case n.Value == 0: // to turn something on is a larger change than to alter it
		v.scale, v.reluctance = max(usualSize[n.Unit], 0.1), 4
	case n.Value > 0:
		n.Min = max(n.Min, 0)
	default:
		n.Max = min(n.Max, 0)
	}
	if n.Formula != "" { // the tuned set has to repeat it
		v.reluctance = 3
	}
	v.low, v.high = max(v.offsetOf(n.Min), -maxOffset), min(v.offsetOf(n.Max), maxOffset)
	return v
}

func (v *variable) offsetOf(value float64) float64 {
	return math.Asinh(value/v.scale) - math.Asinh(v.Value/v.scale)
}

// valueAt rounds to so many significant digits, so that the search judges the very numbers that it writes.
func (v *variable) valueAt(offset float64, digits int) float64 {
	value := v.scale * math.Sinh(geom.Clamp(offset, v.low, v.high)+math.Asinh(v.Value/v.scale))
	if math.Abs(value) < v.scale/1000 {
		return 0
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it was just written
	return value
}

// variablesOf returns the numbers that --vary names, or else all that bear on movement.
func variablesOf(design *defs.Design, vary []string) ([]variable, error) {
	var all []variable
	for _, n := range design.Numbers {
		all = append(all, newVariable(n))
	}
	if len(vary) == 0 {
		return slices.DeleteFunc(all, func(v variable) bool {
			return slices.ContainsFunc(fixedSettings, func(start string) bool { return strings.HasPrefix(v.Path[len(v.Path)-1], start) })
		}), nil
	}
	names, paths := spelling.Names(all, func(v variable) string { return v.name }), spelling.Names(all, func(v variable) string { return strings.Join(v.Path, ".") })
	var chosen []string
	for _, name := range vary {
		name = strings.TrimSpace(name)
		i := max(spelling.Match(name, names), spelling.Match(name, paths))
		if i < 0 {
			return nil, fmt.Errorf("--vary: the set has no setting or plainly defined number %s; %s", spelling.Quote(name), spelling.Suggest(name, names))
		}
		chosen = append(chosen, paths[i])
	}
	// In the set's order, which the tuned file follows.
	return slices.DeleteFunc(all, func(v variable) bool { return !slices.Contains(chosen, strings.Join(v.Path, ".")) }), nil
}
