package formula_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/transitions/formula"
)

// scope hides some built-in names with values that a test chooses.
type scope struct {
	speed, zero float64
	crouched    bool
	failed      bool
}

func (s *scope) Lookup(name string, _ bool) (formula.Expr, bool, error) {
	e, found := map[string]formula.Expr{
		"speed":    formula.Of(mover.Func(func(*mover.Tick) float64 { return s.speed })),
		"zero":     formula.Of(mover.Func(func(*mover.Tick) float64 { return s.zero })),
		"crouched": formula.Of(mover.Func(func(*mover.Tick) bool { return s.crouched })),
		"velocity": formula.Of(mover.Func(func(*mover.Tick) geom.Vec3 { return geom.V(3, 4, 12) })),
	}[name]
	return e, found, nil
}

func (*scope) Resolve(_ formula.Use, word string) (string, error) {
	if word == "flaling" {
		return "", fmt.Errorf("unknown mode")
	}
	return strings.ToLower(word), nil
}

func (s *scope) Position(int) string { s.failed = true; return "here" }
func (*scope) Names() []string       { return nil }
func (*scope) Modes() []string       { return nil }
func (*scope) Warn(int, string)      {}

func (s *scope) compile(t testing.TB, source string) formula.Expr {
	t.Helper()
	e, errs := formula.New(newBuilder()).Compile(source, s)
	if errs != nil {
		t.Fatalf("%s: %v", source, errs)
	}
	return e
}

// evaluate reads a formula for a character that stands on a floor.
func evaluate(t testing.TB, e formula.Expr) (value any) {
	_, hero := join(t, newBuilder())
	hero.Inspect(func(tick *mover.Tick) { value = e.Value(tick) })
	return value
}

func TestValues(t *testing.T) {
	for source, want := range map[string]any{
		"1 / 2 + 010":                        10.5,
		"7.5 % 2":                            1.5,
		"-2 ^ 2":                             -4.0,
		"300 < speed <= 400":                 true,
		"not crouched or speed == 0":         true,
		"-velocity * 2 + [1, 1, 1]":          geom.V(-5, -7, -23),
		"(2 * velocity / 4).Z":               6.0,
		"length(flatten(velocity))":          5.0,
		"normalize(vec(0, 0, 0))":            geom.Vec3{},
		"round(rotate(vec(1, 0, 0), 90).y)":  1.0,
		"angle(vec(1, 0, 0), vec(0, 5, 0))":  90.0,
		"project(velocity, vec(0, 9, 0))":    geom.V(0, 4, 0),
		"clamp(vec(0, 8, 0), 0, 2)":          geom.V(0, 2, 0),
		"approach(0, speed, 10)":             10.0,
		"remap(speed, 0, 200, 1, 2)":         2.0,
		"max(1, speed, 3) + min(4, 2, 3)":    402.0,
		"sin(90) + cos(180) + sign(-3)":      -1.0,
		"mode == ‘Walking’":                  true,
		"mode not in ['falling', 'flying']":  true,
		"mode startsWith 'walk'":             true,
		"crouched ? 'low' : 'high'":          "high",
		"let half = speed / 2; half + half":  400.0,
		"if speed > 1 { time + 2 } else {0}": 2.0,
	} {
		s := &scope{speed: 400}
		if got := evaluate(t, s.compile(t, source)); got != want || s.failed {
			t.Errorf("%s = %v (a fault: %t), want %v", source, got, s.failed, want)
		}
	}
}

func TestErrorsHaveAPositionAndAHint(t *testing.T) {
	for source, want := range map[string]string{
		"speed > sped":                   "8 unknown name",
		"lemgth(velocity)":               `0 unknown function "lemgth"; did you mean "length"?`,
		"now()":                          "0 unknown function",
		"1..3":                           "1 .. cannot join",
		"map([1,2,3], 1)":                "0 unknown function",
		"speed = 3":                      "6 compare with ==",
		"speed && crouched":              "6 both sides must be true or false",
		"velocity > 3":                   "9 compare two numbers",
		"velocity.w":                     "0 a vector has no .w",
		"velocity[0]":                    "8 cannot index",
		"mode == 'flaling'":              "8 unknown mode",
		"mode + 'a'":                     "5 cannot join",
		"dot(velocity, 1)":               "0 write dot(a, b)",
		"crouched ? 1 : mode":            "15 make them alike",
		"speed // 2":                     "6 has no //",
		"nil":                            "0 not allowed",
		"":                               "0 empty",
		strings.Repeat("1+", 3000) + "1": "0 longer than",
		"let a = speed;" + strings.Repeat("let a = a + a;", 100) + "a": "0 more than 5000 operations",
	} {
		_, errs := formula.New(newBuilder()).Compile(source, &scope{speed: 400})
		offset, text, _ := strings.Cut(want, " ")
		if len(errs) != 1 || fmt.Sprint(errs[0].Offset) != offset || !strings.Contains(errs[0].Error(), text) {
			t.Errorf("%.40s: got %+v, want %s", source, errs, want)
		}
	}
}

func TestNoFiniteResultGivesZeroAndAFault(t *testing.T) {
	for source, want := range map[string]string{
		"speed / zero":        "7 division by zero",
		"speed % zero":        "7 division by zero",
		"(velocity / zero).x": "11 division by zero",
		"sqrt(-speed)":        "1 sqrt has no finite result",
		"log(zero)":           "1 log has no finite result",
		"speed * 1e308":       "7 * has no finite result",
	} {
		b := newBuilder()
		mover.NewVar(b, mover.VarSpec[float64]{Name: "zero"})
		mover.NewVar(b, mover.VarSpec[float64]{Name: "speed", Start: 400})
		result := mover.NewVar(b, mover.VarSpec[float64]{Name: "result", Start: 1})
		b.Rule(mover.Rule{When: mover.Const(true), Do: []mover.Effect{effects.SetVar(result, formula.New(b).Number(source))}})
		sim, hero := join(t, b)
		playtest.Must(t, sim.Advance(mover.Second/60))
		column, problem, _ := strings.Cut(want, " ")
		got, _ := hero.Read("result")
		events := hero.Events()
		if got != 0.0 || len(events) != 1 || events[0].Detail != problem || events[0].Name != fmt.Sprintf("formula %q, column %s", source, column) {
			t.Errorf("%s = %v with events %+v, want 0 and %s", source, got, events, want)
		}
	}
}

func TestFoldingPressesAndReads(t *testing.T) {
	if e := new(scope).compile(t, "length(vec(3, 4, 0)) * 2"); !e.Constant || e.Number(nil) != 10 {
		t.Error("a constant was not folded")
	}
	e := new(scope).compile(t, `pressed.sprint && velocity.z > since("x") && !pressed.sprint`)
	var names []string
	for _, r := range e.Reads {
		names = append(names, r.Name)
	}
	if got := strings.Join(names, " "); e.Presses != mover.Sprint || got != "pressed.sprint velocity since('x')" {
		t.Errorf("presses %b, reads %s", e.Presses, got)
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	e := new(scope).compile(t, "mode in ['a', 'walking'] ? approach(velocity, -flatten(velocity) * speed, max(1, 2, speed) / 3) : velocity")
	_, hero := join(t, newBuilder())
	hero.Inspect(func(tick *mover.Tick) {
		if n := testing.AllocsPerRun(100, func() { e.Vector(tick) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func randomNumber(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"speed", "zero", "1.5", "2.0", "0.25"}[r.IntN(5)]
	}
	a, b := randomNumber(r, depth-1), randomNumber(r, r.IntN(depth))
	forms := []string{"%s + %s", "%s - %s", "%s * %s", "%s / %s", "(%s - -%s)", "min(%s, %s)", "max(%s, abs(%s))", "floor(%s) + ceil(%s)",
		"(crouched || %s < speed ? %s : 3.0)", "(!crouched && 0.0 <= %s <= speed ? 1.0 : round(%s))", "(%s != %s ? 1.0 : 2.0)"}
	return fmt.Sprintf(forms[r.IntN(len(forms))], a, b)
}

func TestAgreesWithExprsOwnMachine(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		source, state := randomNumber(r, 4), &scope{speed: r.Float64() * 10, zero: -r.Float64(), crouched: r.IntN(2) == 0}
		want, err := expr.Eval(source, map[string]any{"speed": state.speed, "zero": state.zero, "crouched": state.crouched})
		if err != nil {
			t.Fatal(err)
		}
		if got := evaluate(t, state.compile(t, source)); !state.failed {
			if compared++; got != want {
				t.Fatalf("%s = %v, but expr gives %v", source, got, want)
			}
		}
	}
	if compared < 1500 {
		t.Errorf("only %d formulas were compared", compared)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"speed > 380 && !crouched", "approach(velocity, [1, 2, 3] * 700, 1200 / zero).z",
		"mode in ['a'] ? time ^ 2 : -remap(speed, 0, 1, 2, 3) % 4", "let a = rotate(velocity, 30); a | length()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, errs := formula.New(newBuilder()).Compile(source, &scope{speed: 400})
		if errs != nil || slices.ContainsFunc(e.Reads, func(r formula.Read) bool { return strings.Contains(r.Name, "(") }) {
			return // a query can be read only in the set that it was compiled for
		}
		switch v := evaluate(t, e).(type) {
		case float64:
			if math.IsNaN(v) || math.IsInf(v, 0) {
				t.Fatalf("%s = %v", source, v)
			}
		case geom.Vec3:
			if !v.Finite() {
				t.Fatalf("%s = %v", source, v)
			}
		}
	})
}

func BenchmarkSlideCondition(b *testing.B) {
	const source = "crouched && speed > 380 && mode == 'walking'"
	b.Run("closures", func(b *testing.B) {
		e := (&scope{speed: 400, crouched: true}).compile(b, source)
		_, hero := join(b, newBuilder())
		hero.Inspect(func(t *mover.Tick) {
			for b.Loop() {
				e.Bool(t)
			}
		})
	})
	b.Run("expr", func(b *testing.B) {
		state := map[string]any{"speed": 400.0, "crouched": true, "mode": "walking"}
		program, err := expr.Compile(source, expr.Env(state))
		for err == nil && b.Loop() {
			_, err = expr.Run(program, state)
		}
		if err != nil {
			b.Fatal(err)
		}
	})
}
