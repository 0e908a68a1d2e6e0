package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func limp(t *testing.T, yaml string, hz float64, spawn mover.Spawn, pieces ...world.Piece) *movertest.Scene {
	return movertest.Start(t, loadSet(t, "version: 1\nextends: animation_sample\n"+yaml), hz, spawn, pieces...)
}

func TestARagdollFallsSleepsAndGetsUp(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for yaml, height := range map[string]float64{
			"": 176, "settings: {physics_driven: true}": 176, "settings: {capsule_radius: 10, capsule_half_height: 25, mass: 3}": 50,
			"settings: {capsule_radius: 90, capsule_half_height: 250, mass: 2000}": 500,
		} {
			s := limp(t, yaml, hz, at(0, 0, height/2+2), floor())
			s.Wait(0.5)
			check(t, s.RequestMode("ragdoll"))
			s.Step()
			limbs := s.Ragdoll(nil)
			if len(limbs) != mover.LimbCount || limbs[0].Name != "pelvis" || limbs[2].Name != "head" {
				t.Fatalf("its limbs are %v", limbs)
			}
			near(t, yaml+" the top of its head", limbs[2].Position.Z+limbs[2].HalfHeight, height, 0.05*height)
			s.Wait(10)
			for _, limb := range s.Ragdoll(nil) {
				if z := limb.Position.Z; z < limb.Radius*0.9 || z > 0.3*height || !s.Sim.Bodies().Asleep(limb.Body) {
					t.Errorf("%s: its %s is at %v, asleep: %v", yaml, limb.Name, limb.Position, s.Sim.Bodies().Asleep(limb.Body))
				}
			}
			pelvis := s.Ragdoll(nil)[0].Position
			near(t, "its distance from its pelvis", s.State().Position().Distance(pelvis), 0, 0)
			check(t, s.RequestMode(""))
			if s.Wait(0.3); s.Mode() != mover.Walking || len(s.Ragdoll(nil)) != 0 || len(s.Sim.Bodies().Bodies(nil)) > 1 {
				t.Errorf("it is %s, with the bodies %v", s.Mode(), s.Sim.Bodies().Bodies(nil))
			}
			near(t, "where it stands", s.State().Position().Sub(pelvis).Flatten(v(0, 0, 1)).Len(), 0, 1)
		}
	})
}

func TestARagdollKeepsItsVelocityAndIsThrownAndTeleported(t *testing.T) {
	s := limp(t, "", 60, mover.Spawn{Position: mgl64.Vec3{0, 0, 2000}, Velocity: mgl64.Vec3{500, 0, 0}, Mode: mover.Falling}, floor())
	check(t, s.RequestMode("ragdoll"))
	near(t, "its distance", s.Wait(1).Position().X, 500, 20)
	s.Wait(5)
	s.Launch(mgl64.Vec3{0, 0, 700})
	near(t, "its height", s.Wait(0.7).Position().Z, 260, 25)
	s.Teleport(mgl64.Vec3{-3000, 0, 100})
	s.Wait(3)
	for _, limb := range s.Ragdoll(nil) {
		near(t, limb.Name, limb.Position.Distance(v(-3000, 0, 0)), 0, 200)
	}
	if s.Mode() != "ragdoll" {
		t.Errorf("it is %s", s.Mode())
	}
	s.Leave()
	if s.Step(); len(s.Sim.Bodies().Bodies(nil)) != 0 {
		t.Error("its limbs are still there")
	}
}

func TestARagdollWaitsForRoomToGetUp(t *testing.T) {
	s := limp(t, "", 60, at(0, 0, standing), floor())
	check(t, s.RequestMode("ragdoll"))
	s.Wait(5)
	roof := box(v(-900, -900, 70), v(900, 900, 75))
	id := s.Sim.Edit(world.Edit{Add: &roof})
	check(t, s.RequestMode(""))
	check(t, s.SetMode(mover.Walking))
	if s.Wait(1); s.Mode() != "ragdoll" || len(s.Seen(mover.EventRefused)) != 1 {
		t.Fatalf("under a roof it is %s, after the refusals %v", s.Mode(), s.Seen(mover.EventRefused))
	}
	s.Sim.Edit(world.Edit{Body: id, Remove: true})
	if s.Wait(0.5); s.Mode() != mover.Walking {
		t.Errorf("with the roof gone it is %s", s.Mode())
	}
}

func TestARagdollStaysOnItsSideOfThinWalls(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, crouched := range []bool{false, true} {
			s := limp(t, "settings: {crouched_half_height: 40}", hz, at(0, 0, standing), floor(), wall(t, v(300, -900, 0), v(300, 900, 0)))
			s.Hold(mover.Crouch, crouched)
			s.Head(0)
			s.Wait(3)
			check(t, s.RequestMode("ragdoll"))
			s.Wait(0.2)
			s.Launch(mgl64.Vec3{3000, 0, 200})
			for range s.Run(3) {
				for _, limb := range s.Ragdoll(nil) {
					if limb.Position.X > 300 || limb.Position.Z < 0 {
						t.Fatalf("its %s is at %v", limb.Name, limb.Position)
					}
				}
			}
			check(t, s.RequestMode(""))
			if s.Wait(1); s.Mode() != mover.Walking || s.Position().X() > 300 {
				t.Errorf("it is %s at %v", s.Mode(), s.Position())
			}
		}
	})
}

func TestARagdollThatIsTeleportedToAWallStaysOnItsSide(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, y := range []float64{-40, 40} {
			s := limp(t, "", hz, mover.Spawn{Position: mgl64.Vec3{0, 2000, standing}, Yaw: 90}, floor(), wall(t, v(-900, 0, 0), v(900, 0, 0)))
			check(t, s.RequestMode("ragdoll"))
			s.Wait(4)
			s.Teleport(mgl64.Vec3{0, y, standing})
			s.Wait(4)
			for _, limb := range s.Ragdoll(nil) {
				if limb.Position.Y*y < 0 || limb.Position.Len() > 250 {
					t.Errorf("sent to y = %g, its %s is at %v", y, limb.Name, limb.Position)
				}
			}
		}
	})
}

func TestARagdollFloatsByItsBuoyancy(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for settings, height := range map[string]float64{"mass: 100": 395, "mass: 400": 395, "buoyancy: 0.5": 15} {
			s := limp(t, "settings: {"+settings+"}", hz, at(0, 0, 550), floor(), water(v(-900, -900, 0), v(900, 900, 400)))
			check(t, s.RequestMode("ragdoll"))
			near(t, settings+": its pelvis", s.Wait(20).Position().Z, height, 15)
		}
	})
}

func TestARagdollGetsUpWhateverItsGravity(t *testing.T) {
	for _, gravity := range []mgl64.Vec3{{0, 0, 980}, {980, 0, 0}, {0, 600, 600}, {0, 600, -600}} {
		s := limp(t, "", 60, at(0, 0, 200), floor())
		check(t, s.RequestMode("ragdoll"))
		s.SetGravity(gravity)
		s.Wait(4)
		check(t, s.RequestMode(""))
		if s.Wait(0.1); s.Mode() == "ragdoll" {
			t.Errorf("with the gravity %v it stays down", gravity)
		}
	}
}
