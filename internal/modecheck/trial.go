// Package modecheck runs a set's modes on random input, to find what would break them
// online. Package movertest and the command 'plugin check' share it.
package modecheck

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// Step is the length of a trial's tick.
	Step = mover.Second / 60

	arenaSize     = 1500 // cm from the middle to each wall
	arenaHeight   = 1200
	ticksPerReset = 60 // ticks, on average, before a character is put back in a mode under test
	ticksPerInput = 12 // ticks, on average, for which it holds one input
)

// Trial is characters who run about a walled arena with a roof, pillars and steps, pressing
// every button, and are put in the modes under test again and again. It is the same every time.
type Trial struct {
	Sim *mover.Sim

	modes  []mover.ModeName
	random *rand.Rand
}

// NewTrial starts a trial of some modes of a set. The pieces are added to the arena.
func NewTrial(set *mover.Set, modes []mover.ModeName, characters int, pieces ...world.Piece) (*Trial, error) {
	w, err := world.New(append(arena(), pieces...)...)
	if err != nil {
		return nil, err
	}
	t := &Trial{Sim: mover.NewSim(w, mover.Options{}), modes: modes, random: rand.New(rand.NewPCG(1, 2))}
	for i := range characters {
		if _, err := t.Sim.Join(set, mover.Spawn{Position: t.randomPosition(), Mode: modes[i%len(modes)]}); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func arena() (pieces []world.Piece) {
	const s, h, thick = arenaSize, arenaHeight, 100
	for _, b := range [][6]float64{
		{-s, -s, -thick, s, s, 0}, {-s, -s, h, s, s, h + thick},
		{-s - thick, -s, 0, -s, s, h}, {s, -s, 0, s + thick, s, h}, {-s, -s - thick, 0, s, -s, h}, {-s, s, 0, s, s + thick, h},
		{500, 500, 0, 700, 700, h}, {-900, 300, 0, -600, 400, 500}, {-400, -900, 0, 400, -500, 30}, {-200, -900, 0, 200, -700, 150},
	} {
		pieces = append(pieces, world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(b[0], b[1], b[2]), Max: geom.V(b[3], b[4], b[5])})})
	}
	return pieces
}

func (t *Trial) randomUpTo(limit float64) float64 {
	return geom.Lerp(-limit, limit, t.random.Float64())
}

// randomPosition is on the floor half the time, and otherwise in the air.
func (t *Trial) randomPosition() mgl64.Vec3 {
	const standing = 91 // cm: the centre of the usual capsule
	return mgl64.Vec3{t.randomUpTo(arenaSize - 50), t.randomUpTo(arenaSize - 50), max(standing, t.randomUpTo(arenaHeight-200))}
}

// Advance steps one tick, and returns its frame until the next call. A fault is an error,
// since a mode that fails is not being tested.
func (t *Trial) Advance() (*mover.Frame, error) {
	for c := range t.Sim.Characters() {
		if t.Sim.Tick() == 0 || t.random.IntN(ticksPerInput) == 0 {
			c.SetInput(t.input())
		}
	}
	frame := t.Sim.NextFrame(Step)
	for c := range t.Sim.Characters() {
		if t.random.IntN(ticksPerReset) == 0 {
			frame.Commands = append(frame.Commands, t.resetCommands(c)...)
		}
	}
	if err := t.Sim.Step(frame); err != nil {
		return nil, err
	}
	return frame, firstFault(t.Sim)
}

func firstFault(sim *mover.Sim) error {
	for e := range sim.Events() {
		if e.Kind == mover.EventFault {
			return fmt.Errorf("tick %d, character %d: fault at %s: %s", e.Tick, e.Character, e.Name, e.Detail)
		}
	}
	return nil
}

func (t *Trial) input() mover.Input {
	in := mover.Input{Yaw: t.randomUpTo(180), Pitch: t.randomUpTo(80), Buttons: mover.Buttons(t.random.Uint32())}
	if t.random.IntN(4) > 0 {
		in.Move = geom.V(t.randomUpTo(1), t.randomUpTo(1), t.randomUpTo(0.5))
	}
	for i := range in.Custom {
		in.Custom[i] = t.randomUpTo(1)
	}
	return in
}

// resetCommands puts a character somewhere else, in a mode under test. Half the time it also
// fills the variables, without which a mode that burns fuel would never run.
func (t *Trial) resetCommands(c *mover.Component) []mover.Command {
	at := t.randomPosition()
	commands := []mover.Command{{Character: c.ID(), Kind: mover.CommandTeleport, Value: geom.FromMGL(at)}}
	if t.random.IntN(2) == 0 {
		for _, name := range c.Set().Vars() {
			commands = append(commands, mover.Command{Character: c.ID(), Kind: mover.CommandSetVar, Name: name, Value: geom.Vec3{X: float64(1 + t.random.IntN(100))}})
		}
	}
	return append(commands, mover.Command{Character: c.ID(), Kind: mover.CommandSetMode, Name: string(t.modes[t.random.IntN(len(t.modes))])})
}
