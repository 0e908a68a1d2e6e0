package defs

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// inputEntry is one item of inputs.
type inputEntry struct {
	spec.Form
	tick int64
}

// cueBuilder plays entries in the order of their ticks.
type cueBuilder struct {
	*scenarioReader
	set   *sets.Compiler // nil if it could not be read
	cues  []Cue
	held  mover.Buttons
	taps  mover.Buttons // of the latest cue
	local *geom.Vec3    // the move_local that is in force
	tilt  geom.Quat     // from +Z to the character's up

	clamped [sets.MaxInputs]bool // by slot, the inputs that have been warned of
}

// entries reads a character's inputs, and puts them in the order of their ticks.
func (r *scenarioReader) entries(items []*doc.Node) (entries []inputEntry) {
	for _, n := range items {
		if r.problems.Full() {
			break
		}
		e := inputEntry{Form: inputKeys.Read(r.problems, n, "an input")}
		if key := e.One(n, "at", "tick"); key != "" {
			if e.tick = r.tickOf(e.Form, key); r.lengthKnown && e.tick > r.Ticks {
				r.problems.Warn(e.Node(key).Pos, "this input comes after the run has ended; lengthen the run, or remove it")
			}
		}
		entries = append(entries, e)
	}
	slices.SortStableFunc(entries, func(a, b inputEntry) int { return cmp.Compare(a.tick, b.tick) })
	return entries
}

func (r *scenarioReader) cues(set *sets.Compiler, spawn mover.Spawn, items []*doc.Node) []Cue {
	s := cueBuilder{scenarioReader: r, set: set, cues: []Cue{{Input: mover.Input{Yaw: spawn.Yaw}}}, tilt: geom.Identity()}
	if g := spawn.Gravity; g != (mgl64.Vec3{}) {
		s.tilt = geom.Between(geom.V(0, 0, 1), geom.FromMGL(g).Neg().Unit())
	}
	for _, e := range r.entries(items) {
		s.apply(s.cueAt(e.tick), e.Form)
	}
	s.endTaps()
	return s.cues
}

func (s *cueBuilder) last() *Cue { return &s.cues[len(s.cues)-1] }

func (s *cueBuilder) cueAt(tick int64) *Cue {
	if s.last().Tick < tick {
		s.endTaps()
	}
	if s.last().Tick < tick {
		s.extendTo(tick)
	}
	return s.last()
}

func (s *cueBuilder) endTaps() {
	if s.taps != 0 {
		s.extendTo(s.last().Tick + 1)
	}
}

func (s *cueBuilder) extendTo(tick int64) {
	next := Cue{Tick: tick, Input: s.last().Input, GoTo: s.last().GoTo}
	next.Input.Buttons, s.taps = s.held, 0
	s.cues = append(s.cues, next)
}

func (s *cueBuilder) apply(cue *Cue, f spec.Form) {
	look := lookKeys.Read(s.problems, f.Node("look"), "look")
	cue.Input.Yaw, cue.Input.Pitch = look.NumberOr("yaw", cue.Input.Yaw), look.NumberOr("pitch", cue.Input.Pitch)
	s.steer(cue, f)
	if s.set == nil {
		return
	}
	if f.Has("hold") {
		s.held = s.buttons(f.Node("hold"))
	}
	s.taps |= s.buttons(f.Node("tap"))
	cue.Input.Buttons = s.held | s.taps
	s.custom(&cue.Input, f.Node("input"))
	if n := f.Node("request"); n.Is(doc.Scalar) && n.Text == "" {
		cue.Input.Mode = 0
	} else if n != nil {
		cue.Input.Mode = uint8(slices.Index(s.set.ModeNames, string(s.set.Mode(n))) + 1) //nolint:gosec // a set has at most 64 modes
	}
	for _, trigger := range s.set.Script(s.takePieceCues(cue.Tick, f.Node("do")), true) {
		cue.Triggers = append(cue.Triggers, Trigger(trigger))
	}
}

// longMove is a length of move past which the user probably took it for a speed.
const longMove = 2

func (s *cueBuilder) steer(cue *Cue, f spec.Form) {
	switch key := f.AtMostOne("move", "move_local", "go_to"); key {
	case "move", "move_local":
		move := f.Vector(key)
		if cue.Input.Move, cue.GoTo, s.local = move, nil, nil; key == "move_local" {
			s.local = &move
		}
		if move.Len() > longMove {
			s.problems.Warn(f.Node(key).Pos, "%s counts as having length 1; it is a direction, and the set gives the speed", key)
		}
	case "go_to":
		cue.Input.Move, cue.GoTo, s.local = geom.Vec3{}, new(s.goal(f.Node(key))), nil
	}
	if s.local != nil {
		sin, cos := geom.SinCos(cue.Input.Yaw)
		turned := geom.V(cos, sin, 0).Scale(s.local.X).AddScaled(geom.V(-sin, cos, 0), s.local.Y)
		cue.Input.Move = s.tilt.Rotate(turned.Add(geom.V(0, 0, s.local.Z)))
	}
}

func (s *cueBuilder) goal(n *doc.Node) mgl64.Vec3 {
	if n.Kind == doc.Scalar {
		return s.place(n).Position
	}
	goal, _ := spec.ReadVector(s.problems, n, spec.Key{Name: "go_to", Shape: levels.Point, Unit: "cm"})
	return goal.MGL()
}

func (s *cueBuilder) buttons(list *doc.Node) (down mover.Buttons) {
	for _, n := range list.AsList() {
		if i, ok := s.problems.Choice(n, "button", s.set.Buttons); ok {
			down |= 1 << i
		}
	}
	return down
}

func (s *cueBuilder) custom(in *mover.Input, n *doc.Node) {
	if n == nil {
		return
	}
	names := spelling.Names(s.set.Inputs, func(input mover.InputSpec) string { return input.Name })
	fields := s.problems.Fields(n, "the set's inputs", names)
	for _, input := range s.set.Inputs {
		if value := fields[input.Name]; value != nil && input.Kind == param.KindVector {
			v, _ := spec.ReadVector(s.problems, value, spec.Key{Name: input.Name})
			copy(in.Custom[input.Slot:], []float64{v.X, v.Y, v.Z})
			s.checkRange(value, input, "has length", v.Len())
		} else if value != nil {
			if x, ok := s.problems.Number(value, input.Name); ok {
				in.Custom[input.Slot] = x
				s.checkRange(value, input, "is", x)
			}
		}
	}
}

// checkRange refuses a value of an input that the tick would clamp. A saved take holds
// what was really given, and must replay, so there it only warns, once for each input.
func (s *cueBuilder) checkRange(n *doc.Node, input mover.InputSpec, is string, x float64) {
	const rounding = 1e-3 // of the limit, so that [0.7072, 0.7072, 0] has length 1
	limit, key, change := input.Max, "max", "raise"
	if x < input.Min {
		limit, key, change = input.Min, "min", "lower"
	}
	if x >= input.Min && x <= input.Max || math.Abs(x-limit) <= math.Abs(geom.Mul(limit, rounding)) || s.store.Bundled() || s.clamped[input.Slot] {
		return
	}
	report := s.problems.At
	if s.isTake() {
		report, s.clamped[input.Slot] = s.problems.Warn, true
	}
	wider := math.Copysign(math.Ceil(math.Abs(x)), x)
	if math.Abs(x) < math.Abs(limit) {
		wider = x
	}
	report(n.Pos, "%s %s %.6g, but the input's %s is %g, so it would be clamped; %s that in the set, as in inputs: {%[1]s: {type: %[7]s, %[4]s: %[8]g}}",
		input.Name, is, x, key, limit, change, inputTypes[input.Kind], wider)
}

var inputTypes = map[param.Kind]string{param.KindNumber: "axis", param.KindVector: "vector"}

// isTake reports whether the file has every key that a saved take is written with.
func (r *scenarioReader) isTake() bool {
	start := r.file.Node("start")
	return r.file.Has("ticks") && r.file.Has("tick_rate") && start != nil && start.Get("position") != nil && start.Get("velocity") != nil && start.Get("yaw") != nil
}
