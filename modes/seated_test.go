package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const jockeyText = `
buttons: {use: {}}
probes: {horse: {toward: forward, reach: 150, characters: true}}
modes: {seated: {type: seated}}
actions:
  get_on: {when: "pressed.use && !seated && horse.character", do: [{mount: {probe: horse, seat: [-20, 0, 120], steers: true}}]}
  get_off: {from: seated, when: pressed.use, do: [dismount]}
transitions:
  leap: {from: seated, to: falling, when: pressed.crouch, do: [{jump_impulse: {}}]}
`

var saddle = mover.Seat{Offset: geom.V(-20, 0, 120), Steers: true}

// stable has a character that faces a horse's left side.
func stable(t *testing.T, hz float64, pieces ...world.Piece) (*movertest.Scene, *mover.Component) {
	s := movertest.Start(t, cmc(t, jockeyText), hz, mover.Spawn{Position: mgl64.Vec3{0, 150, standing}, Yaw: -90}, append(pieces, floor())...)
	return s, join(t, s, loadSet(t, "{version: 1, extends: horse}"), at(0, 0, 82.15))
}

func wantInSaddle(t *testing.T, rider, horse *mover.Component) {
	t.Helper()
	r, h := rider.State(), horse.State()
	seat := geom.Pose{Position: h.Position(), Rotation: h.Rotation()}.Apply(saddle.Offset)
	if !rider.Seated() || rider.Mode() != "seated" || rider.Base() != horse || r.Position() != seat || r.Rotation().AngleTo(h.Rotation()) > 1e-5 {
		t.Fatalf("the rider is %s at %v, turned by %v; its seat is at %v, turned by %v", rider.Mode(), r.Position(), r.Rotation(), seat, h.Rotation())
	}
}

func TestASeatedRiderSteersFollowsAndGetsOff(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		s, horse := stable(t, hz, movertest.Profile(400, 0, 1000, 150, 9000, 150, 9000, 0))
		s.Tap(s.Set().Button("use"))
		s.Step()
		s.Head(20)
		tilted := false
		for range s.Run(3) {
			wantInSaddle(t, s.Component, horse)
			tilted = tilted || s.State().Tilted()
		}
		near(t, "the horse's speed", horse.Velocity().Len(), 700, 1)
		near(t, "its yaw", horse.State().Yaw(), 20, 1e-6)
		s.Tap(s.Set().Button("use"))
		s.Step()
		if spot, _ := spotOn(horse, s.Component); !tilted || s.Seated() || s.State().Tilted() || spot.Y < 74 || spot.Y > 100 {
			t.Errorf("tilted %v; it is %s at %v from the horse", tilted, s.Mode(), spot)
		}
		near(t, "the speed that it gets off with", s.State().Velocity().Flatten(geom.V(0, 0, 1)).Len(), 700, 105)
		if s.Wait(2); !s.Grounded() || horse.Velocity().Len() != 0 {
			t.Errorf("it is %s, and the horse goes at %v", s.Mode(), horse.Velocity())
		}
	})
}

func TestOfTwoWhoAskForASeatOneIsRefused(t *testing.T) {
	s, horse := stable(t, 60)
	other, pillion := join(t, s, s.Set(), at(0, -150, standing)), join(t, s, s.Set(), at(300, 0, standing))
	check(t, other.Mount(horse, saddle))
	check(t, s.Mount(horse, saddle))
	check(t, pillion.Mount(horse, mover.Seat{Offset: geom.V(-80, 0, 120)}))
	s.Step()
	wantInSaddle(t, s.Component, horse)
	if e := other.Events(); other.Seated() || !pillion.Seated() || len(e) != 1 || e[0].Detail != "the seat is taken" {
		t.Errorf("seated: %v and %v, with %v", other.Seated(), pillion.Seated(), e)
	}
	if horse.Mount(other, saddle) == nil || s.Mount(s.Component, saddle) == nil {
		t.Error("a set with no seated mode may mount, or a character may mount itself")
	}
	check(t, other.Mount(s.Component, saddle))
	s.Step()
	s.Dismount()
	s.Step()
	check(t, s.Mount(other, saddle))
	if s.Step(); s.Seated() || other.Base() != s.Component {
		t.Error("two are seated on each other")
	}
}

func TestGettingOffNeedsRoom(t *testing.T) {
	wall := func(x0, y0, x1, y1 float64) world.Piece { return movertest.Box(geom.V(x0, y0, 0), geom.V(x1, y1, 600)) }
	stall := []world.Piece{wall(-130, 50, 130, 52), wall(-130, -52, -120, 52), wall(120, -52, 130, 52), wall(-130, -52, 130, -50)}
	for walls := 3; walls <= 4; walls++ {
		s, horse := stable(t, 60, stall[:walls:walls]...)
		check(t, s.Mount(horse, saddle))
		s.Step()
		s.Dismount()
		s.Wait(0.5)
		if walls == 3 {
			near(t, "the spot on the open side", s.Position().Y(), -84, 1e-6)
		} else if wantInSaddle(t, s.Component, horse); len(s.Seen(mover.EventRefused)) != 1 {
			t.Errorf("refusals: %v", s.Seen(mover.EventRefused))
		}
	}
}

func TestASeatLastsThroughItsMountsTeleportAndEndsWithAnythingElse(t *testing.T) {
	for name, end := range map[string]func(rider, horse *mover.Component){
		"the mount leaves":    func(_, horse *mover.Component) { horse.Leave() },
		"the mount respawns":  func(_, horse *mover.Component) { check(t, horse.Respawn(at(0, 0, 82.15))) },
		"the rider teleports": func(rider, _ *mover.Component) { rider.Teleport(mgl64.Vec3{2000, 500, standing}) },
		"the rider leaps":     func(rider, _ *mover.Component) { rider.Tap(mover.Crouch) },
	} {
		s, horse := stable(t, 60)
		check(t, s.Mount(horse, saddle))
		teleports := s.Step().Teleports()
		horse.Teleport(mgl64.Vec3{2000, 0, 82.15})
		s.Step()
		wantInSaddle(t, s.Component, horse)
		near(t, "teleports", float64(s.State().Teleports()-teleports), 1, 0)
		end(s.Component, horse)
		if s.Wait(2); s.Seated() || s.Mode() != mover.Walking || s.Position().X() < 1900 || name != "the mount respawns" && horse.Position().Y() != 0 {
			t.Errorf("%s: it is %s at %v, and the horse at %v", name, s.Mode(), s.Position(), horse.Position())
		}
	}
}

func TestASeatLastsThroughATeleportThatAnotherGivesItsMount(t *testing.T) {
	s, horse := stable(t, 60)
	check(t, s.Mount(horse, saddle))
	b := mover.NewBuilder("wizard")
	b.Mode(mover.ModeSpec{Name: "still", Mode: &modes.None{}})
	b.Rule(mover.Rule{Name: "banish", Do: []mover.Effect{mover.EffectFunc(func(t *mover.Tick) {
		t.Affect(horse.ID(), mover.CommandTeleport, "", geom.V(2000, 0, 82.15))
	})}})
	set, err := b.Build()
	check(t, err)
	check(t, join(t, s, set, at(900, 900, standing)).Trigger("banish", nil))
	near(t, "the rider's x", s.Wait(0.1).Position().X, 1980, 1e-6)
	wantInSaddle(t, s.Component, horse)
}
