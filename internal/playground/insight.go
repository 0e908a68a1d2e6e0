package playground

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// A second is predicted, in steps of two ticks: each is a round trip to a plugin.
	aheadSteps, aheadStep = tickRate / 2, 2 * tickLength
	// touching is the gap, in cm, within which a surface is shown as a contact.
	touching = 1
	// sameFacing is the cosine between normals that are shown as one contact.
	sameFacing = 0.98
)

// insight is what the debugger shows of one tick.
type insight struct {
	Position   vec        `json:"position"`
	Velocity   vec        `json:"velocity"`
	TimeInMode float64    `json:"timeInMode"`
	Immersion  float64    `json:"immersion"`
	Jumps      int        `json:"jumps"`
	Floor      *floor     `json:"floor,omitzero"`
	Active     []activity `json:"active"`
	Vars       []named    `json:"vars"`
	Formulas   []named    `json:"formulas"`
	Rules      []verdict  `json:"rules"`
	Probes     []probe    `json:"probes"`
	Contacts   []touch    `json:"contacts"`
	Ahead      []vec      `json:"ahead"`
	Walkable   []float64  `json:"walkable"`
}

type touch struct {
	Point  vec `json:"point"`
	Normal vec `json:"normal"`
}

type floor struct {
	touch
	Angle float64 `json:"angle"`
	Tag   string  `json:"tag"`
}

type probe struct {
	touch
	Name     string  `json:"name"`
	Hit      bool    `json:"hit"`
	Distance float64 `json:"distance"`
	Tag      string  `json:"tag"`
}

type activity struct {
	Name      string  `json:"name"`
	Detail    string  `json:"detail"`
	Remaining float64 `json:"remaining"`
}

type verdict struct {
	Name    string  `json:"name"`
	Holds   bool    `json:"holds"`
	Cooling float64 `json:"cooling"`
	Values  []named `json:"values"`
}

// inspect looks at a character of a design. Fired has the time at which each rule last did.
func inspect(c *mover.Component, design *defs.Design, tags []string, fired map[string]mover.Time) (in insight) {
	c.Inspect(func(t *mover.Tick) {
		in = insight{
			Position: vecOf(t.Position()), Velocity: vecOf(t.Velocity()), TimeInMode: short(t.TimeInMode()),
			Immersion: short(t.Immersion()), Jumps: t.JumpCount(), Floor: floorOf(t), Active: activities(t),
			Rules: verdicts(t, design, fired), Probes: probes(t), Contacts: contacts(t),
		}
		valueOf := func(name string) named {
			value, _ := t.Read(name)
			return nameValue(name, value)
		}
		in.Vars, in.Formulas = each(t.Set().Vars(), valueOf), each(t.Set().Defines(), valueOf)
		in.Walkable = each(tags, func(tag string) float64 { return leastCosine(t, world.TagOf(tag)) })
	})
	var ahead [aheadSteps]mover.Sample
	in.Ahead = []vec{vecOf(c.State().Feet())}
	if c.Predict(c.LastInput(), aheadStep, ahead[:]) == nil {
		for i := 0; i < len(ahead) && ahead[i].State.Teleports() == c.State().Teleports(); i++ {
			in.Ahead = append(in.Ahead, vecOf(ahead[i].State.Feet()))
		}
	}
	return in
}

func leastCosine(t *mover.Tick, tag world.Tag) float64 {
	surface := t.Surface(tag)
	if !surface.Walkable {
		return 2 // no slope has it
	}
	const slack = 1e-5 // the page's normals are float32s
	return geom.Cos(cmp.Or(surface.WalkableFloorAngle, t.Settings().WalkableFloorAngle)) - slack
}

func floorOf(t *mover.Tick) *floor {
	if !t.State().Grounded() {
		return nil
	}
	f := t.State().Floor()
	angle := geom.Acos(geom.Clamp(f.Normal.Dot(t.Up()), -1, 1))
	return &floor{touch{vecOf(f.Point), vecOf(f.Normal)}, short(angle), t.World().TagName(f.Tag)}
}

func activities(t *mover.Tick) []activity {
	active := each(t.Moves(), func(a mover.Activity) activity { return activity{a.Name, string(a.Mix), short(a.Remaining)} })
	for _, a := range t.Modifiers() {
		detail := "modifier"
		if a.Stacks > 1 {
			detail = fmt.Sprintf("modifier ×%d", a.Stacks)
		}
		active = append(active, activity{a.Name, detail, short(a.Remaining)})
	}
	return active
}

// verdicts covers the rules that may fire in the present mode.
func verdicts(t *mover.Tick, design *defs.Design, fired map[string]mover.Time) []verdict {
	all := []verdict{}
	for _, rule := range t.Set().Rules() {
		if allowed := slices.Contains(rule.From, t.Mode()) || len(rule.From) == 0 && rule.To != t.Mode(); !allowed {
			continue
		}
		v := verdict{Name: rule.Name, Values: []named{}}
		if at, ok := fired[rule.Name]; ok && at <= t.Now() {
			if left := short(rule.Cooldown.Get(t) - (t.Now() - at).Seconds()); left > 0 && geom.Finite(left) {
				v.Cooling = left
			}
		}
		if when := design.Conditions[rule.Name]; when != nil {
			v.Holds = when.Holds(t)
			v.Values = each(when.Readings(t), func(r defs.Reading) named { return nameValue(r.Name, r.Value) })
		}
		all = append(all, v)
	}
	return all
}

func probes(t *mover.Tick) []probe {
	results := t.Probes()
	return each(slices.Sorted(maps.Keys(results)), func(name string) probe {
		r := results[name]
		return probe{touch{vecOf(r.Point), vecOf(r.Normal)}, name, r.Hit, short(r.Distance), t.World().TagName(r.Tag)}
	})
}

// contacts lists what the capsule touches, besides its floor.
func contacts(t *mover.Tick) []touch {
	capsule, touches := t.State().Capsule(), []touch{}
	capsule.Radius, capsule.HalfHeight = capsule.Radius+touching, capsule.HalfHeight+touching
	shown := []geom.Vec3{t.State().Floor().Normal}
	for _, contact := range t.Level().Overlap(capsule, nil) {
		if !slices.ContainsFunc(shown, func(normal geom.Vec3) bool { return normal.Dot(contact.Normal) > sameFacing }) {
			shown = append(shown, contact.Normal)
			touches = append(touches, touch{vecOf(contact.Point), vecOf(contact.Normal)})
		}
	}
	return touches
}

func describeEvent(e mover.Event) happening {
	h := happening{Kind: strings.ReplaceAll(string(e.Kind), "_", " "), Text: e.Name}
	switch e.Kind {
	case mover.EventLanded, mover.EventHit:
		h.Text = fmt.Sprintf("%.0f cm/s", e.Value)
	case mover.EventStepped:
		h.Text = fmt.Sprintf("%+.1f cm", e.Value)
	case mover.EventJumped:
		h.Text = fmt.Sprintf("no. %.0f", e.Value)
	case mover.EventRefused, mover.EventFault:
		h.Text = e.Name + ": " + e.Detail
	default:
	}
	return h
}

func describeSet(design *defs.Design) *setInfo {
	set := design.Set
	return &setInfo{
		Name: set.Name(), Rate: tickRate, Kept: ticksKept, Modes: set.Modes(), Axes: axesOf(set),
		Buttons: each(set.Buttons(), func(b mover.ButtonSpec) string { return b.Name }),
		Rules: each(set.Rules(), func(r mover.Rule) ruleInfo {
			info := ruleInfo{Name: r.Name, To: r.To, Source: r.Source}
			if when := design.Conditions[r.Name]; when != nil {
				info.When = when.Text
			}
			return info
		}),
	}
}
