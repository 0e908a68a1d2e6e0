package replay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// substitute turns what was recorded on one set into the same for another, which may be itself.
type substitute struct{ recorded, other *mover.Set }

func (s substitute) same() bool { return s.recorded.Digest() == s.other.Digest() }

// start returns a character that has just joined the other set, where a recorded one is.
func (s substitute) start(was *mover.State, sim *mover.Sim) (mover.State, error) {
	if s.same() {
		return *was, nil
	}
	vec := func(v geom.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }
	spawn := mover.Spawn{Position: vec(was.Position()), Velocity: vec(was.Velocity()), Yaw: was.Yaw()}
	if mode := s.recorded.ModeOf(was); slices.Contains(s.other.Modes(), mode) {
		spawn.Mode = mode
	}
	for name, bits := range s.recorded.Fields(was) {
		if name == "gravity" {
			spawn.Gravity = vec(was.Up().Scale(-math.Float64frombits(bits)))
		}
	}
	scratch := mover.NewSim(sim.World(), mover.Options{})
	if err := scratch.Restore(&mover.Snapshot{Tick: sim.Tick(), Time: sim.Now()}); err != nil {
		return *was, err
	}
	c, err := scratch.Join(s.other, spawn)
	if err != nil {
		return *was, err
	}
	return *c.State(), nil
}

// translate matches buttons, inputs and modes by name. What the other set lacks is dropped.
func (s substitute) translate(in mover.Input) mover.Input {
	if s.same() {
		return in
	}
	out := mover.Input{Move: in.Move, Yaw: in.Yaw, Pitch: in.Pitch}
	for i, button := range s.recorded.Buttons() {
		if in.Buttons&(1<<i) != 0 {
			out.Buttons |= s.other.Button(button.Name)
		}
	}
	if modes := s.recorded.Modes(); in.Mode > 0 && int(in.Mode) <= len(modes) {
		out.Mode = uint8(slices.Index(s.other.Modes(), modes[in.Mode-1]) + 1)
	}
	for _, was := range s.recorded.Inputs() {
		width := 1
		if was.Kind == param.KindVector {
			width = 3
		}
		for _, is := range s.other.Inputs() {
			if is.Name == was.Name && is.Kind == was.Kind {
				copy(out.Custom[is.Slot:], in.Custom[was.Slot:][:width])
			}
		}
	}
	return out
}
