package effects

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// Affect does something to the character that a probe meets, through [mover.Tick.Affect]. If the
// probe meets none, it does nothing. Its formulas read the one who does it.
type Affect struct {
	Probe   string                 `required:"" shorthand:"" help:"The probe, which has characters: true."`
	Launch  mover.Value[geom.Vec3] `unit:"cm/s" help:"Throws the other into the air, with this added to its velocity."`
	Push    mover.Value[geom.Vec3] `unit:"cm/s" help:"Adds to the other's velocity, and leaves its mode alone."`
	Trigger string                 `help:"An action of the other's set, to fire. If it has none of that name, it gets a refused event."`
	// With holds a mover.Value of a number, a bool or a vector for each name.
	With param.Extra `help:"That action's params, by name: up to 8."`

	probe mover.Probe
	args  []argument // in order of name
}

type argument struct {
	name string
	get  func(*mover.Tick) geom.Vec3
}

// Declare implements [mover.Declarer].
func (e *Affect) Declare(b *mover.Builder) error {
	e.probe, e.args = b.FindCharacterProbe(e.Probe), nil
	switch {
	case e.Trigger == "" && len(e.With) > 0:
		return errors.New("with holds the params of an action; name the action as trigger")
	case e.Trigger == "" && !e.Launch.IsSet() && !e.Push.IsSet():
		return errors.New("affect does nothing; give it launch, push or trigger")
	case len(e.With) > mover.MaxAffectArgs:
		return fmt.Errorf("with has %d params, and the most is %d", len(e.With), mover.MaxAffectArgs)
	}
	for _, name := range slices.Sorted(maps.Keys(e.With)) {
		get := argumentGetter(e.With[name])
		if get == nil {
			return fmt.Errorf("the param %q must be a number, a vector, or true or false; in Go, a mover.Value of one", name)
		}
		e.args = append(e.args, argument{name, get})
	}
	return nil
}

// argumentGetter reads a value as a [mover.Arg] holds it.
func argumentGetter(value any) func(*mover.Tick) geom.Vec3 {
	switch v := value.(type) {
	case mover.Value[geom.Vec3]:
		return v.Get
	case mover.Value[float64]:
		return func(t *mover.Tick) geom.Vec3 { return geom.Vec3{X: v.Get(t)} }
	case mover.Value[bool]:
		return func(t *mover.Tick) (x geom.Vec3) {
			if v.Get(t) {
				x.X = 1
			}
			return x
		}
	}
	return nil
}

// Apply implements [mover.Effect].
func (e *Affect) Apply(t *mover.Tick) {
	other, met := mover.CharacterOf(e.probe.ReadHit(t).Body)
	if !met {
		return
	}
	if e.Launch.IsSet() {
		t.Affect(other, mover.CommandLaunch, "launch", e.Launch.Get(t))
	}
	if e.Push.IsSet() {
		t.Affect(other, mover.CommandAddVelocity, "push", e.Push.Get(t))
	}
	if e.Trigger != "" {
		var args [mover.MaxAffectArgs]mover.Arg
		for i, a := range e.args {
			args[i] = mover.Arg{Name: a.name, Value: a.get(t)}
		}
		t.Affect(other, mover.CommandTrigger, e.Trigger, geom.Vec3{}, args[:len(e.args)]...)
	}
}
