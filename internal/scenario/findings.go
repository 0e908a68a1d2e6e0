package scenario

import (
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// noFinding is the kind of expectation that soak's checks judge.
const noFinding = "no_finding"

func isNoFinding(e defs.Expectation) bool { return e.Kind == noFinding }

// checkFindings fails each no_finding that the latest row breaks, and explains a character that is stuck.
func (r *Run) checkFindings() {
	explains := r.options.Explain != nil && (r.options.Why == "" || r.options.ExplainAll)
	if r.tick == 0 && (explains || slices.ContainsFunc(r.actors, func(a *actor) bool { return slices.ContainsFunc(a.Expect, isNoFinding) })) {
		var characters []*mover.Component
		var oneWay []world.Tag
		for _, a := range r.actors {
			characters, oneWay = append(characters, a.component), append(oneWay, a.Design.Set.OneWay()...)
		}
		r.watcher = detect.NewLevel(r.sim.World(), r.scenario.TickRate, oneWay...).Watch(r.sim, characters)
	}
	if r.watcher == nil || r.tick == 0 {
		return
	}
	found := r.watcher.Check()
	for _, f := range found {
		if f.Kind == detect.Stuck {
			r.passOn(r.actors[f.Bot], []Reason{{Kind: "stuck", Detail: f.Detail, ago: 1}})
		}
	}
	for bot, a := range r.actors {
		for i, e := range a.Expect {
			v, kind := &a.results[i], detect.Kind(e.Text)
			if !isNoFinding(e) || v.decided || r.tick < e.First {
				continue
			}
			if r.tick == e.Last {
				found = append(found, r.watcher.FinalFaults(bot, kind)...)
			}
			if at := slices.IndexFunc(found, func(f detect.Fault) bool { return f.Bot == bot && f.Kind == kind }); at >= 0 {
				v.decided, v.Tick, v.Time, v.Finding = true, r.tick, r.time().Seconds(), found[at].Detail
			}
		}
	}
}
