// Package why says why a rule does not fire, and follows each press until it has fired something or run out.
package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// Cause is what keeps a rule from firing.
type Cause string

// The causes. Of several, a verdict has the first.
const (
	Mode      Cause = "mode"
	Cooldown  Cause = "cooldown"
	Condition Cause = "condition"
	// Spent and Overtaken are of a rule that would have fired, had not another done so first.
	Spent     Cause = "spent"
	Overtaken Cause = "overtaken"
)

// Verdict is how a rule stands at one moment. With no Cause it can fire.
type Verdict struct {
	Rule    *mover.Rule
	Cause   Cause
	Detail  string // every cause, in words
	InMode  bool
	Cooling float64
	Terms   []defs.Term
}

// Judge looks at a rule of a character's design.
func Judge(t *mover.Tick, design *defs.Design, rule *mover.Rule) Verdict {
	v := Verdict{Rule: rule}
	var reasons []string
	add := func(cause Cause, format string, args ...any) {
		if reasons = append(reasons, fmt.Sprintf(format, args...)); v.Cause == "" {
			v.Cause = cause
		}
	}
	if v.InMode, v.Cooling = t.Readiness(rule.Name); !v.InMode {
		add(Mode, "it does not fire from %s", t.Mode())
	}
	if v.Cooling > 0 {
		add(Cooldown, "it cools down for %s s more", textfmt.Value(v.Cooling))
	}
	when := design.Conditions[rule.Name]
	if when == nil {
		add(Condition, "it has no when, so it fires only if it is triggered")
	} else {
		v.Terms = when.Terms(t)
	}
	blocks := func(term defs.Term) bool { return term.Decides && !term.Holds }
	// That nothing is pressed is no news, if a press would not help.
	hopeless := slices.ContainsFunc(v.Terms, func(term defs.Term) bool { return blocks(term) && term.Presses == 0 })
	for i := range v.Terms {
		if term := &v.Terms[i]; blocks(*term) && hopeless && term.Presses != 0 {
			term.Decides = false
		} else if blocks(*term) {
			add(Condition, "`%s` is false%s", term.Text, Values(", where ", term.Text, slices.DeleteFunc(slices.Clone(term.Readings), isItself(term.Text))))
		}
	}
	v.Detail = strings.Join(reasons, "; ")
	return v
}

// isItself finds the reading that a part consists of, whose value needs no telling.
func isItself(text string) func(defs.Reading) bool {
	return func(r defs.Reading) bool { return r.Name == text || "!"+r.Name == text }
}

// Key is the same for two verdicts that have the same causes, whatever the values.
func (v *Verdict) Key() string {
	key := fmt.Sprint(v.InMode, v.Cooling > 0)
	for _, term := range v.Terms {
		key += fmt.Sprint(term.Decides && !term.Holds)
	}
	return key
}
