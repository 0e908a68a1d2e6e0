package playground

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/why"
	"github.com/footwork-go/footwork/mover"
)

// ruleLog notes the rules that fire, and the presses on which they do not.
type ruleLog struct {
	at      map[string]mover.Time
	recent  []string
	muted   bool // while the path ahead is predicted
	design  *defs.Design
	presses why.Presses
}

func newRuleLog() *ruleLog { return &ruleLog{at: map[string]mover.Time{}} }

// watch is for a client, whose rollbacks fire again what has been noted.
func (l *ruleLog) watch(t *mover.Tick, rule *mover.Rule) {
	if last, ok := l.at[rule.Name]; !l.muted && (!ok || t.Now() > last) {
		l.at[rule.Name] = t.Now()
		if !slices.Contains(l.recent, rule.Name) {
			l.recent = append(l.recent, rule.Name)
		}
	}
}

// options are for the Sim that has the last word, which takes each tick once.
func (l *ruleLog) options() mover.Options {
	return mover.Options{
		Watch: func(t *mover.Tick, rule *mover.Rule) {
			if l.watch(t, rule); !l.muted {
				l.presses.Fired(rule)
			}
		},
		BeforeRules: func(t *mover.Tick) {
			if !l.muted && l.design != nil && l.design.Set == t.Set() {
				l.presses.BeforeRules(t, l.design)
			}
		},
	}
}

func (l *ruleLog) misses(s *mover.State) (events []eventInfo) {
	for _, miss := range l.presses.AfterTick(s) {
		if !miss.Answered {
			events = append(events, eventInfo{"did not fire", fmt.Sprintf("%s, on %s: %s", miss.Rule.Name, miss.Button, miss.Detail)})
		}
	}
	return events
}
