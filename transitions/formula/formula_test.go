package formula_test

import (
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions/formula"
)

func newBuilder() *mover.Builder {
	b := mover.NewBuilder("test")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	return b
}

// join builds the set, and stands a character on a floor.
func join(t testing.TB, b *mover.Builder) (*mover.Sim, *mover.Component) {
	t.Helper()
	set, err := b.Build()
	playtest.Must(t, err)
	level, err := world.New(movertest.Floor())
	playtest.Must(t, err)
	sim := mover.NewSim(level, mover.Options{})
	hero, err := sim.Join(set, playtest.Standing)
	playtest.Must(t, err)
	return sim, hero
}

func TestFormulasReadWhatTheSetDeclares(t *testing.T) {
	b := newBuilder()
	f := formula.New(b)
	dash := b.Button(mover.ButtonSpec{Name: "dash"})
	mover.NewInput[float64](b, "throttle", 0.25, 1)
	mover.NewInput[geom.Vec3](b, "aim", 0, 1)
	mover.NewVar(b, mover.VarSpec[float64]{Name: "fuel", Start: 50})
	mover.NewVar(b, mover.VarSpec[bool]{Name: "crushed", Start: true})
	mover.Define(b, "reserve", f.Number("fuel / 2"))
	mover.Define(b, "gait", f.Text("speed > 1 ? 'run' : 'idle'"))
	b.Probe(mover.ProbeSpec{Name: "below", Toward: f.Vector("down"), Reach: f.Number("fuel")})
	conditions := map[string]mover.Value[bool]{}
	for _, source := range []string{
		"input.dash && !input.jump && !released.dash", "input.throttle == 0.25 && input.aim == [0, 0, 0]",
		"fuel == 50 && Fuel == 50", "crushed", "reserve == 25 && gait == 'idle'", "below.hit && below.normal.z == 1",
		"settings.max_walk_speed == 600 && settings.can_crouch", "grounded && mode == 'walking' && input.mode == ''",
		"mode != 'later' && since('later') > 1 && since_fired('later') > 1 && active('later')",
	} {
		conditions[source] = f.Bool(source)
	}
	b.Mode(mover.ModeSpec{Name: "later", Mode: &modes.Flying{}})
	b.Rule(mover.Rule{Name: "later"})
	b.Modifier(mover.ModifierSpec{Name: "later", While: f.Bool("true")})
	b.Settings.CanCrouch = true

	sim, hero := join(t, b)
	hero.Hold(dash, true)
	playtest.Must(t, sim.Advance(mover.Second/60))
	hero.Inspect(func(tick *mover.Tick) {
		for source, condition := range conditions {
			if !condition.Get(tick) {
				t.Errorf("%s is false", source)
			}
		}
	})
}

func TestBuildReturnsTheMistakes(t *testing.T) {
	for source, want := range map[string]string{
		"speed":               `formula "speed", column 1: it must be true or false, but is a number`,
		"speed > ":            "it ends too soon",
		"1 > fuel.x":          "column 5: this is a number, which has no .x",
		"jump":                `did you mean "input.jump"?`,
		"pressed.jmup":        `pressed has no "jmup"; did you mean "jump"?`,
		"settings.air_contrl": `did you mean "air_control"?`,
		"wall":                "write a part of it, such as wall.hit",
		"mode == walking":     "put the name of a mode in quotes",
		"mode == 'flaling'":   `there is no mode named "flaling"`,
		"since('x') > 1":      `there is no mode named "x"`,
		"active('x')":         `there is no modifier or layered move named "x"`,
		"in_volume(mode)":     "write in_volume('TAG')",
		"speed > 1 / 0":       "column 11: division by zero, every time",
		"later > 0":           `unknown name "later"`,
	} {
		b := newBuilder()
		mover.NewVar(b, mover.VarSpec[float64]{Name: "fuel"})
		b.Probe(mover.ProbeSpec{Name: "wall"})
		b.Rule(mover.Rule{Name: "r", When: formula.New(b).Bool(source)})
		mover.NewVar(b, mover.VarSpec[float64]{Name: "later"})
		if _, err := b.Build(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want only: %s", source, err, want)
		}
	}
}

func TestSetsWithDifferentFormulasHaveDifferentDigests(t *testing.T) {
	digest := func(source string) any {
		b := newBuilder()
		b.Rule(mover.Rule{Name: "r", When: formula.New(b).Bool(source)})
		_, hero := join(t, b)
		return hero.Set().Digest()
	}
	if a, again, other := digest("speed > 1"), digest("speed > 1"), digest("speed > 2"); a != again || a == other {
		t.Errorf("the digests are %v and %v for one formula, and %v for another", a, again, other)
	}
}

func TestEveryNameInTheReferenceHasItsType(t *testing.T) {
	names, _ := formula.Reference()
	fill := strings.NewReplacer("PROBE", "wall", "BUTTON", "jump", "'MODE'", "'walking'", "'RULE'", "'r'", "'NAME'", "'m'")
	b := newBuilder()
	b.Probe(mover.ProbeSpec{Name: "wall"})
	b.Rule(mover.Rule{Name: "r"})
	b.Modifier(mover.ModifierSpec{Name: "m"})
	f := formula.New(b)
	f.Characters, f.Bodies = []string{"m"}, func(string) (world.BodyID, error) { return 1, nil }
	for _, name := range names {
		switch source := fill.Replace(name.Syntax); name.Type {
		case formula.Number:
			f.Number(source)
		case formula.Bool:
			f.Bool(source)
		case formula.Vector:
			f.Vector(source)
		case formula.Text:
			f.Text(source)
		}
	}
	if _, err := b.Build(); err != nil || len(names) < 60 {
		t.Errorf("%d names: %v", len(names), err)
	}
}
