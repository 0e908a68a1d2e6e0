package mover_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func zone(low, high float64) world.Piece {
	return world.Piece{Region: &world.Region{Box: geom.Box{Min: geom.V(low, -500, 0), Max: geom.V(high, 500, 500)}}, Tag: "zone"}
}

// followVolumes steps a tick, and fails unless the events so far add up to the volumes that the character is in.
func followVolumes(t *testing.T, sim *mover.Sim, c *mover.Component, dt mover.Time, within map[world.BodyID]bool) (events int) {
	t.Helper()
	must(t, sim.Advance(dt))
	for _, e := range c.Events() {
		if entered := e.Kind == mover.EventEnteredVolume; entered || e.Kind == mover.EventLeftVolume {
			if within[e.Body] == entered {
				t.Fatalf("tick %d: a false %s of %d", e.Tick, e.Kind, e.Body)
			}
			if within[e.Body], events = true, events+1; !entered {
				delete(within, e.Body)
			}
		}
	}
	c.Inspect(func(tick *mover.Tick) {
		if in := tick.Volumes(); len(in) != len(within) || slices.ContainsFunc(in, func(v world.Volume) bool { return !within[v.Body] }) {
			t.Fatalf("tick %d: it is in %d volumes, and was told of %d", sim.Tick(), len(in), len(within))
		}
	})
	return events
}

func TestAnyNumberOfVolumesGiveTrueEvents(t *testing.T) {
	const count = 200
	var zones []world.Piece
	for i := range count {
		zones = append(zones, zone(float64(400-i), float64(900+i%7*40)))
	}
	for _, hz := range []int{20, 60, 240} {
		t.Run(fmt.Sprint(hz), func(t *testing.T) {
			sim, within := newSim(t, zones...), map[world.BodyID]bool{}
			c := join(t, sim, build(t, nil), onFloor)
			expect := func(what string, ticks, want int) {
				got := 0
				for range ticks {
					got += followVolumes(t, sim, c, mover.Second/mover.Time(hz), within)
				}
				if got != want {
					t.Errorf("%s: %d events, want %d", what, got, want)
				}
			}
			c.Move(mgl64.Vec3{1, 0, 0})
			expect("walking through", 3*hz, 2*count)
			c.Move(mgl64.Vec3{})
			middle := mgl64.Vec3{600, 0, 90.15}
			c.Teleport(middle)
			expect("teleporting in", hz, count)
			var saved mover.Snapshot
			sim.Save(&saved)
			must(t, sim.Restore(&saved))
			sim.Edit(world.Edit{Body: 2, Remove: true})
			sim.Edit(world.Edit{Body: 100, Remove: true})
			sim.Edit(world.Edit{Add: new(zone(0, 2000))})
			expect("edits", 2, 3)
			must(t, c.Respawn(onFloor))
			expect("respawning in one of them", 2, count)
		})
	}
}

func TestARuleInGoSeesALaterJump(t *testing.T) {
	sim := newSim(t)
	c := join(t, sim, build(t, func(b *mover.Builder) {
		b.Rule(mover.Rule{Name: "b", Priority: 2, When: mover.Func(func(t *mover.Tick) bool { return t.Happened("seen") }), Do: []mover.Effect{&effects.Emit{Name: "again"}}})
		b.Rule(mover.Rule{Name: "a", Priority: 1, When: mover.Func((*mover.Tick).Jumped), Do: []mover.Effect{&effects.Emit{Name: "seen"}}})
	}), onFloor)
	c.Tap(mover.Jump)
	must(t, sim.Advance(tick))
	if want := []mover.EventKind{mover.EventJumped, mover.EventModeChanged, mover.EventCustom, mover.EventCustom}; !slices.Equal(kinds(c), want) {
		t.Errorf("the events are %v, want %v", kinds(c), want)
	}
}

type doubleSpeed struct{}

func (*doubleSpeed) Modify(_ *mover.Tick, s *mover.Settings) { s.MaxWalkSpeed *= 2 }

func TestAChangeReadsOverridesAndModifiersInGo(t *testing.T) {
	sim := newSim(t)
	c := join(t, sim, build(t, func(b *mover.Builder) {
		b.Change(modifiers.Set("max_fly_speed", mover.Setting[float64](b, "max_walk_speed")),
			modifiers.Set("out_of_water_z", mover.Func(func(t *mover.Tick) float64 { return t.Settings().JumpZVelocity })))
		b.Modifier(mover.ModifierSpec{Name: "haste", While: mover.Const(true), Modifier: &doubleSpeed{}})
	}), onFloor)
	must(t, c.Override("max_walk_speed", 100))
	must(t, c.Override("jump_z_velocity", 77))
	must(t, sim.Advance(tick))
	c.Inspect(func(tick *mover.Tick) {
		if s := tick.Settings(); s.MaxWalkSpeed != 200 || s.MaxFlySpeed != 200 || s.OutOfWaterZ != 77 {
			t.Errorf("the speeds are %g, %g and %g, want 200, 200 and 77", s.MaxWalkSpeed, s.MaxFlySpeed, s.OutOfWaterZ)
		}
	})
}

func TestARoomIsNoSolid(t *testing.T) {
	box := world.BoxMesh(geom.Box{Min: geom.V(-500, -500, 0), Max: geom.V(500, 500, 500)})
	var inwards []geom.Triangle
	for i := range box.Len() {
		corners := box.Triangle(i)
		inwards = append(inwards, geom.Triangle{corners[2], corners[1], corners[0]})
	}
	room, err := world.NewMesh(inwards, nil)
	must(t, err)
	for mesh, want := range map[*world.Mesh]bool{box: true, room: false} {
		sim := newSim(t, world.Piece{Mesh: mesh})
		var view world.View
		if view.Reset(sim.World(), 0); view.InSolid(geom.V(0, 0, 250)) != want {
			t.Errorf("InSolid is %v", !want)
		}
	}
}
