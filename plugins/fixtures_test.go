//go:build unix

package plugins

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/plugins/steer"
)

// TestMain makes the test program each of the plugins too, by the name that it is run under.
func TestMain(m *testing.M) {
	if dir := os.Getenv("FOOTWORK_TEST_HOST"); dir != "" {
		runHost(dir)
	}
	if os.Getenv("FOOTWORK_PLUGIN") == "" {
		os.Exit(m.Run())
	}
	fmt.Fprintf(os.Stderr, "pid:%d\n", os.Getpid())
	switch filepath.Base(os.Args[0]) {
	case "grapple":
		Serve(&hook.Grapple{})
	case "kit":
		Serve(&drift{}, &feeler{})
	case "skimmer":
		Serve(&skimmer{})
	case "stunt":
		Serve(&Stunt{})
	case "mirror":
		Serve(&mirror{})
	case "nosy":
		fmt.Fprintln(os.Stderr, "environment:", strings.Join(os.Environ(), " "))
		Serve(&drift{})
	case "misdeclared":
		Serve(&misdeclared{})
	case "bad":
		plugin.Serve(&plugin.ServeConfig{HandshakeConfig: handshake, GRPCServer: newServer, Plugins: plugin.PluginSet{serviceName: &service{server: badPlugin{}}}})
	}
}

// The troubles that a drift can be asked to have.
const (
	nanVelocity = iota + 1
	nanMemory
	hugeTurn
	panics
	castsForEver
	exits
	hangs
	nanSpin
	nanRoll
)

// drift floats along, counts its steps, and goes wrong on request.
type drift struct {
	Velocity geom.Vec3 `default:"[100, 0, 0]" help:"Where it floats."`
	Trouble  float64   `min:"0" max:"10" help:"What goes wrong."`
	Steps    float64   `var:""`
}

func (*drift) Info() steer.Info { return steer.Info{Name: "drift", MovesBy: motion.Free} }

func (d *drift) Propose(s *steer.Step) mover.Proposal {
	p := mover.Proposal{Velocity: d.Velocity}
	d.Steps++
	s.Emit("drifted", d.Steps, s.Position)
	switch d.Trouble {
	case nanVelocity:
		p.Velocity.Y = math.NaN()
	case nanMemory:
		d.Steps = math.NaN()
	case hugeTurn:
		p.Turn = 1e300
	case nanSpin:
		p.Spin.X = math.NaN()
	case nanRoll:
		s.SetTilt(0, math.NaN())
	case panics:
		panic("out of ideas")
	case castsForEver:
		for {
			s.Ray(s.Position, s.Up, 1)
		}
	case exits:
		os.Exit(3)
	case hangs:
		time.Sleep(time.Hour)
	}
	return p
}

// feeler depends on every kind of reading, parameter, probe and cast.
type feeler struct {
	Word  string         `default:"left" choices:"left,right" help:"Which way it leans."`
	Then  mover.ModeName `default:"falling" help:"Where it goes after half a second."`
	Eager bool           `help:"Whether it hurries."`
	Last  geom.Vec3      `memory:""`

	Wall mover.ProbeResult `toward:"forward" reach:"900"`
	Line mover.ProbeResult `nearest:"wire" reach:"5000"`
}

func (*feeler) Info() steer.Info {
	return steer.Info{Name: "feeler", MovesBy: motion.Air, OnLand: mover.Walking}
}

func (f *feeler) Propose(s *steer.Step) mover.Proposal {
	ray, sweep := s.Ray(s.Position, s.Look, 2000), s.Sweep(s.Position, s.Gravity, 2000)
	v := s.Move.Add(s.Floor).Add(f.Wall.Normal).Add(f.Line.Direction).Add(ray.Normal).Scale(100).AddScaled(f.Last, 0.1)
	v = v.AddScaled(s.Up, sweep.Distance/100).AddScaled(s.Forward, f.Line.Remaining/100)
	if f.Word == "right" || f.Eager || s.Held(mover.Sprint) || s.Pressed(mover.Walk) {
		v = v.AddScaled(s.Right(), 200)
	}
	if f.Last = s.Velocity; s.TimeInMode > 0.5 {
		s.SetMode(f.Then)
	}
	return mover.Proposal{Velocity: v, Acceleration: s.Gravity, Turn: ray.Distance / 10}
}

// skimmer floats a little over the floor.
type skimmer struct {
	Speed float64           `default:"500" help:"Top speed."`
	Below mover.ProbeResult `toward:"down" reach:"30"`
}

func (*skimmer) Info() steer.Info { return steer.Info{Name: "skimmer", MovesBy: motion.Free} }

func (k *skimmer) Propose(s *steer.Step) mover.Proposal {
	return mover.Proposal{Velocity: k.velocity(s.Move, s.Up)}
}

func (k *skimmer) velocity(move, up geom.Vec3) geom.Vec3 {
	rise := -100.0
	if k.Below.Hit {
		rise = geom.Mul(15-k.Below.Distance, 5)
	}
	return move.Flatten(up).Scale(k.Speed).AddScaled(up, rise)
}

type misdeclared struct {
	drift
	count float64
}

func (m *misdeclared) Propose(*steer.Step) mover.Proposal { return mover.Proposal{Turn: m.count} }
