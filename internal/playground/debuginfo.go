package playground

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/why"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// contactGap is the gap, in cm, within which a surface is shown as a contact.
	contactGap = 1
	// sameNormalCosine is the cosine between normals that are shown as one contact.
	sameNormalCosine = 0.98
)

// debugInfo is what the debugger shows of one tick.
type debugInfo struct {
	Position   vec             `json:"position"`
	Velocity   vec             `json:"velocity"`
	TimeInMode float64         `json:"timeInMode"`
	Immersion  float64         `json:"immersion"`
	Jumps      int             `json:"jumps"`
	Floor      *floor          `json:"floor,omitzero"`
	Active     []activity      `json:"active"`
	Vars       []namedValue    `json:"vars"`
	Formulas   []namedValue    `json:"formulas"`
	Rules      []ruleStatus    `json:"rules"`
	Probes     []probe         `json:"probes"`
	Contacts   []contact       `json:"contacts"`
	Trajectory []vec           `json:"trajectory"`
	Ahead      *drawnCharacter `json:"ahead,omitzero"`
	Walkable   []float64       `json:"walkable"`
}

type contact struct {
	Point  vec `json:"point"`
	Normal vec `json:"normal"`
}

type floor struct {
	contact
	Angle float64 `json:"angle"`
	Tag   string  `json:"tag"`
}

type probe struct {
	contact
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

type ruleStatus struct {
	Name    string    `json:"name"`
	Cause   why.Cause `json:"cause"`
	Cooling float64   `json:"cooling"`
	Terms   []term    `json:"terms"`
}

type term struct {
	Before  string       `json:"before"`
	Text    string       `json:"text"`
	After   string       `json:"after"`
	Holds   bool         `json:"holds"`
	Decides bool         `json:"decides"`
	Values  []namedValue `json:"values"`
}

// inspect looks at a character of a design.
func inspect(c *mover.Component, design *defs.Design, tags []string) (in debugInfo) {
	c.Inspect(func(t *mover.Tick) {
		in = debugInfo{
			Position: vecOf(t.Position()), Velocity: vecOf(t.Velocity()), TimeInMode: round3(t.TimeInMode()),
			Immersion: round3(t.Immersion()), Jumps: t.JumpCount(), Floor: floorOf(t), Active: activities(t),
			Rules: ruleStatuses(t, design), Probes: probes(t), Contacts: contacts(t),
		}
		valueOf := func(name string) namedValue {
			value, _ := t.Read(name)
			return nameValue(name, value)
		}
		in.Vars, in.Formulas = mapSlice(t.Set().Vars(), valueOf), mapSlice(t.Set().Defines(), valueOf)
		in.Walkable = mapSlice(tags, func(tag string) float64 { return minWalkableCosine(t, world.TagOf(tag)) })
	})
	in.Trajectory = []vec{vecOf(c.State().Feet())}
	return in
}

func minWalkableCosine(t *mover.Tick, tag world.Tag) float64 {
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
	return &floor{contact{vecOf(f.Point), vecOf(f.Normal)}, round3(angle), t.World().TagName(f.Tag)}
}

func activities(t *mover.Tick) []activity {
	active := mapSlice(t.Moves(), func(a mover.Activity) activity { return activity{a.Name, string(a.Mix), round3(a.Remaining)} })
	for _, a := range t.Modifiers() {
		detail := "modifier"
		if a.Stacks > 1 {
			detail = fmt.Sprintf("modifier ×%d", a.Stacks)
		}
		active = append(active, activity{a.Name, detail, round3(a.Remaining)})
	}
	return active
}

func ruleStatuses(t *mover.Tick, design *defs.Design) []ruleStatus {
	return mapSlice(t.Set().Rules(), func(rule mover.Rule) ruleStatus {
		if inMode, _ := t.Readiness(rule.Name); !inMode { // history keeps every tick's, so these are kept short
			return ruleStatus{Name: rule.Name, Cause: why.Mode, Terms: []term{}}
		}
		v := why.Judge(t, design, &rule)
		return ruleStatus{rule.Name, v.Cause, round3(v.Cooling), mapSlice(v.Terms, func(part defs.Term) term {
			return term{part.Before, part.Text, part.After, part.Holds, part.Decides, mapSlice(part.Readings, func(r defs.Reading) namedValue { return nameValue(r.Name, r.Value) })}
		})}
	})
}

func probes(t *mover.Tick) []probe {
	results := t.Probes()
	return mapSlice(slices.Sorted(maps.Keys(results)), func(name string) probe {
		r := results[name]
		return probe{contact{vecOf(r.Point), vecOf(r.Normal)}, name, r.Hit, round3(r.Distance), t.World().TagName(r.Tag)}
	})
}

// contacts lists what the shape touches, besides its floor.
func contacts(t *mover.Tick) []contact {
	shape, found := t.State().Shape(), []contact{}
	shown := []geom.Vec3{t.State().Floor().Normal}
	for _, c := range t.Level().OverlapShape(new(shape.Inflated(contactGap)), nil) {
		if !slices.ContainsFunc(shown, func(normal geom.Vec3) bool { return normal.Dot(c.Normal) > sameNormalCosine }) {
			shown = append(shown, c.Normal)
			found = append(found, contact{vecOf(c.Point), vecOf(c.Normal)})
		}
	}
	return found
}

func describeEvent(e mover.Event) eventInfo {
	h := eventInfo{Kind: strings.ReplaceAll(string(e.Kind), "_", " "), Text: e.Name}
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
		Buttons: mapSlice(set.Buttons(), func(b mover.ButtonSpec) string { return b.Name }),
		Rules: mapSlice(set.Rules(), func(r mover.Rule) ruleInfo {
			info := ruleInfo{Name: r.Name, To: r.To, Source: r.Source}
			if when := design.Conditions[r.Name]; when != nil {
				info.When = when.Text
			}
			return info
		}),
	}
}
