//go:build unix

package plugins

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

// Stunt is the mode of docs/plugins.md.
type Stunt struct{}

func (*Stunt) Info() steer.Info {
	return steer.Info{Name: "stunt", MovesBy: motion.Free, Rotates: true}
}

func (*Stunt) Propose(s *steer.Step) mover.Proposal {
	if s.Held(mover.Jump) {
		return mover.Proposal{Velocity: s.Velocity, Spin: s.Forward.Scale(360)} // a barrel roll
	}
	s.SetTilt(10, geom.Mul(30, s.Move.Dot(s.Right()))) // nose up, and banked into the turn
	return mover.Proposal{Velocity: s.Move.Scale(600)}
}

func TestAPluginTiltsAndSpinsAsInProcess(t *testing.T) {
	const text = "modes: {stunting: {type: plugin, plugin: stunt}}"
	local := defs.NewRegistry()
	check(t, steer.Register(local, "stunt", &Stunt{}))
	outside, inside := newHarness(t, Options{}, "stunt").load(text), must(loadSet(local, text))
	wantSame(t, outside, inside, []mover.ModeName{"stunting"}, 4, 120)
	for _, hz := range []float64{12, 60} {
		scene := movertest.Start(t, outside, hz, mover.Spawn{Mode: "stunting"})
		scene.Move(mgl64.Vec3{0, -1, 0})
		pitch, roll := scene.Wait(0.25).PitchAndRoll()
		playtest.About(t, "pitch", pitch, 10, 1e-9)
		playtest.About(t, "roll", roll, 30, 1e-9)
		want := geom.AxisAngle(geom.Vec3{X: 1}, 90).Mul(scene.State().Rotation())
		scene.Hold(mover.Jump, true)
		playtest.About(t, "the turn after a quarter of a roll", scene.Wait(0.25).Rotation().AngleTo(want), 0, 1e-6)
	}
}

// mirror reports what it is told of its shape.
type mirror struct {
	Size, Nose, Rest geom.Vec3 `var:""`
}

func (*mirror) Info() steer.Info { return steer.Info{Name: "mirror", MovesBy: motion.Free} }

func (m *mirror) Propose(s *steer.Step) mover.Proposal {
	s.SetTilt(30, 0)
	m.Size, m.Nose = geom.V(s.Shape.Length, s.Shape.Width, s.Shape.Height), s.Rotation.Rotate(geom.Vec3{X: 1})
	m.Rest = geom.V(float64(s.Shape.Kind), s.Pitch, s.Sweep(s.Position, s.Gravity, 1000).Distance)
	return mover.Proposal{}
}

func TestAPluginIsToldTheShapeAndSweepsIt(t *testing.T) {
	set := newHarness(t, Options{}, "mirror").load("shape: {box: {length: 220, width: 80, height: 160}}\nmodes: {m: {type: plugin, plugin: mirror}}")
	scene := movertest.Start(t, set, 60, mover.Spawn{Position: mgl64.Vec3{0, 0, 500}, Mode: "m"}, movertest.Floor())
	scene.Wait(0.1)
	cos := math.Sqrt(0.75)
	for name, want := range map[string]geom.Vec3{
		"size": geom.V(220, 80, 160), "nose": geom.V(cos, 0, 0.5), "rest": geom.V(float64(world.BoxShape), 30, 500-110*0.5-80*cos),
	} {
		got, _ := scene.Read(name)
		playtest.Near(t, name, geom.FromMGL(got.(mgl64.Vec3)), want, 0.01)
	}
}
