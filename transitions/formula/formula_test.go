package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/footwork-go/footwork/mover/geom"
)

type env struct {
	speed, zero float64
	crouched    bool
	faults      []string
}

type scope struct{ doomed int }

func (*scope) Functions() []string { return []string{"since"} }

func (*scope) Call(string, []Expr[*env], []string) (Expr[*env], int, error) {
	return Of(func(*env) float64 { return 2 }), 0, nil
}

func (*scope) Name(path []string) (Expr[*env], int, error) {
	switch path[0] {
	case "speed":
		return Of(func(e *env) float64 { return e.speed }), 1, nil
	case "zero":
		return Of(func(e *env) float64 { return e.zero }), 1, nil
	case "crouched":
		return Of(func(e *env) bool { return e.crouched }), 1, nil
	case "velocity":
		return Of(func(*env) vec { return geom.V(3, 4, 12) }), 1, nil
	case Up:
		return Of(func(*env) vec { return geom.V(0, 0, 1) }), 1, nil
	case "jump":
		e := Of(func(*env) bool { return true })
		e.Presses = 4
		return e, 1, nil
	case "mode":
		e := Of(func(*env) string { return "walking" })
		e.Spell = func(word string) (string, error) {
			if word == "flaling" {
				return "", fmt.Errorf("unknown mode")
			}
			return strings.ToLower(word), nil
		}
		return e, 1, nil
	}
	return Expr[*env]{}, 0, fmt.Errorf("unknown name %s", path[0])
}

func (s *scope) Doomed(int, string) { s.doomed++ }

func (*scope) Fault(offset int, what string) func(*env) {
	return func(e *env) { e.faults = append(e.faults, fmt.Sprint(offset, " ", what)) }
}

func compile(t testing.TB, source string) Expr[*env] {
	t.Helper()
	e, errs := Compile(source, &scope{}, &scope{})
	if errs != nil {
		t.Fatalf("%s: %v", source, errs)
	}
	return e
}

func TestValues(t *testing.T) {
	for source, want := range map[string]any{
		"1 / 2 + 010":                          10.5,
		"7.5 % 2":                              1.5,
		"-2 ^ 2":                               -4.0,
		"300 < speed <= 400":                   true,
		"not crouched or speed == 0":           true,
		"-velocity * 2 + [1, 1, 1]":            geom.V(-5, -7, -23),
		"(2 * velocity / 4).Z":                 6.0,
		"length(flatten(velocity))":            5.0,
		"normalize(vec(0, 0, 0))":              vec{},
		"round(rotate(vec(1, 0, 0), 90).y)":    1.0,
		"angle(vec(1, 0, 0), vec(0, 5, 0))":    90.0,
		"project(velocity, vec(0, 9, 0))":      geom.V(0, 4, 0),
		"clamp(vec(0, 8, 0), 0, 2)":            geom.V(0, 2, 0),
		"approach(0, speed, 10)":               10.0,
		"remap(speed, 0, 200, 1, 2)":           2.0,
		"max(1, speed, 3) + min(4, 2, 3)":      402.0,
		"sin(90) + cos(180) + sign(-3)":        -1.0,
		"mode == ‘Walking’":                    true,
		"mode not in ['falling', 'flying']":    true,
		"mode startsWith 'walk'":               true,
		"crouched ? 'low' : 'high'":            "high",
		"let half = speed / 2; half + half":    400.0,
		"if speed > 1 { since('a') } else {0}": 2.0,
	} {
		e, state := compile(t, source), &env{speed: 400}
		if got := e.Value(state); got != want || state.faults != nil {
			t.Errorf("%s = %v with faults %v, want %v", source, got, state.faults, want)
		}
	}
}

func TestFaultsInTheTextHaveAPlaceAndAMend(t *testing.T) {
	for source, want := range map[string]string{
		"speed > sped":                   "8 unknown name",
		"lemgth(velocity)":               `0 unknown function "lemgth"; did you mean "length"?`,
		"now()":                          "0 unknown function",
		"1..3":                           "1 .. cannot join",
		"map([1,2,3], # + 1)":            "0 unknown function",
		"speed = 3":                      "6 compare with ==",
		"speed && crouched":              "6 both sides must be true or false",
		"velocity > 3":                   "9 compare two numbers",
		"velocity.w":                     "0 a vector has no .w",
		"velocity[0]":                    "8 cannot index",
		"mode == 'flaling'":              "8 unknown mode",
		"mode + 'a'":                     "5 cannot join",
		"dot(velocity, 1)":               "0 write dot(a, b)",
		"crouched ? 1 : mode":            "15 make them alike",
		"nil":                            "0 not allowed",
		"":                               "0 empty",
		strings.Repeat("1+", 3000) + "1": "0 longer than",
		"let a = speed;" + strings.Repeat("let a = a + a;", 100) + "a": "0 more than 5000 operations",
	} {
		_, errs := Compile(source, &scope{}, &scope{})
		offset, text, _ := strings.Cut(want, " ")
		if len(errs) != 1 || fmt.Sprint(errs[0].Offset) != offset || !strings.Contains(errs[0].Error(), text) {
			t.Errorf("%.40s: got %+v, want %s", source, errs, want)
		}
	}
}

func TestNoFiniteResultGivesZeroAndAFault(t *testing.T) {
	for source, want := range map[string]string{
		"speed / zero":        "6 division by zero",
		"speed % zero":        "6 division by zero",
		"1 / 0":               "2 division by zero",
		"(velocity / zero).x": "10 division by zero",
		"sqrt(-speed)":        "0 sqrt has no finite result",
		"log(zero)":           "0 log has no finite result",
		"speed * 1e308":       "6 * has no finite result",
	} {
		state := &env{speed: 400}
		if got := compile(t, source).Number(state); got != 0 || len(state.faults) != 1 || state.faults[0] != want {
			t.Errorf("%s = %v with faults %v, want 0 and %s", source, got, state.faults, want)
		}
	}
}

func TestFoldingPressesAndReads(t *testing.T) {
	if e := compile(t, "length(vec(3, 4, 0)) * 2"); !e.Constant || e.Number(nil) != 10 {
		t.Error("a constant was not folded")
	}
	e := compile(t, `jump && velocity.z > since("x") && !jump`)
	var names []string
	for _, r := range e.Reads {
		names = append(names, r.Name)
	}
	if got := strings.Join(names, " "); e.Presses != 4 || got != "jump velocity since('x')" {
		t.Errorf("presses %b, reads %s", e.Presses, got)
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	e, state := compile(t, "mode in ['a', 'walking'] ? approach(velocity, -flatten(velocity) * speed, max(1, 2, speed) / 3) : velocity"), &env{}
	if n := testing.AllocsPerRun(100, func() { e.Vector(state) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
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
		source, state := randomNumber(r, 4), &env{speed: r.Float64() * 10, zero: -r.Float64(), crouched: r.IntN(2) == 0}
		want, err := expr.Eval(source, map[string]any{"speed": state.speed, "zero": state.zero, "crouched": state.crouched})
		if err != nil {
			t.Fatal(err)
		}
		if got := compile(t, source).Number(state); state.faults == nil {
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
		"mode in ['a'] ? since('x') ^ 2 : -remap(speed, 0, 1, 2, 3) % 4", "let a = rotate(velocity, 30); a | length()"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, errs := Compile(source, &scope{}, &scope{})
		if errs != nil {
			return
		}
		switch v := e.Value(&env{speed: 400}).(type) {
		case float64:
			if math.IsNaN(v) || math.IsInf(v, 0) {
				t.Fatalf("%s = %v", source, v)
			}
		case vec:
			if !v.Finite() {
				t.Fatalf("%s = %v", source, v)
			}
		}
	})
}

func BenchmarkSlideCondition(b *testing.B) {
	const source = "crouched && speed > 380 && mode == 'walking'"
	b.Run("closures", func(b *testing.B) {
		e, state := compile(b, source), &env{speed: 400, crouched: true}
		for b.Loop() {
			e.Bool(state)
		}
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
