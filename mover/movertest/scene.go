// Package movertest helps to test movement: your own modes and sets, or ours.
//
// [Start] puts a character in a small level. Every tick of a [Scene] fails the test on a
// fault, or if the character ends up inside the level.
package movertest

import (
	"iter"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Scene is a Sim with a character under test, stepped at a steady rate.
type Scene struct {
	*mover.Component
	Sim *mover.Sim

	t      testing.TB
	dt     mover.Time
	events []mover.Event
	view   world.View
}

// Start makes a level of the pieces, and joins a character to it.
func Start(t testing.TB, set *mover.Set, hz float64, spawn mover.Spawn, pieces ...world.Piece) *Scene {
	t.Helper()
	w, err := world.New(pieces...)
	if err != nil {
		t.Fatal(err)
	}
	s := &Scene{Sim: mover.NewSim(w, mover.Options{}), t: t, dt: mover.Seconds(1 / hz)}
	if s.Component, err = s.Sim.Join(set, spawn); err != nil {
		t.Fatal(err)
	}
	return s
}

// Step takes one tick, and returns the character's state.
func (s *Scene) Step() *mover.State {
	s.t.Helper()
	if err := s.Sim.Advance(s.dt); err != nil {
		s.t.Fatal(err)
	}
	crushed := false
	for _, e := range s.Events() {
		if crushed = crushed || e.Kind == mover.EventCrushed; e.Kind == mover.EventFault {
			s.t.Fatalf("tick %d: fault at %s: %s", e.Tick, e.Name, e.Detail)
		}
	}
	s.events = append(s.events, s.Events()...)
	if !crushed && s.State().Proxy(s.ID()).Layers != 0 {
		s.checkOverlap()
	}
	return s.State()
}

func (s *Scene) checkOverlap() {
	s.t.Helper()
	s.view.Reset(s.Sim.World(), s.Sim.Now())
	s.view.SetOneWay(s.Set().OneWay(), s.State().Up())
	for _, contact := range s.view.OverlapShape(new(s.State().Shape()), nil) {
		if contact.Depth > mover.Skin && (s.Sim.World().MassOf(contact.Body) == 0 || contact.Depth > mover.BodyOverlap*s.State().Radius()) {
			s.t.Fatalf("tick %d: %s at %v, %.2f cm inside the level", s.Sim.Tick(), s.Mode(), s.Position(), contact.Depth)
		}
	}
}

// Run steps for a time, and yields the number of each tick, from 1, and the state after it.
func (s *Scene) Run(seconds float64) iter.Seq2[int, *mover.State] {
	return func(yield func(int, *mover.State) bool) {
		for tick := range int(math.Round(seconds / s.dt.Seconds())) {
			if !yield(tick+1, s.Step()) {
				return
			}
		}
	}
}

// Wait steps for a time, and returns the last state.
func (s *Scene) Wait(seconds float64) *mover.State {
	s.t.Helper()
	for range s.Run(seconds) {
		continue
	}
	return s.State()
}

// Head pushes the stick fully towards a yaw.
func (s *Scene) Head(yaw float64) {
	sin, cos := geom.SinCos(yaw)
	s.Move(mgl64.Vec3{cos, sin, 0})
}

// Seen returns the character's events of one kind, since the start.
func (s *Scene) Seen(kind mover.EventKind) (events []mover.Event) {
	for _, e := range s.events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}
