package physicstest

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// sleepTests disturb two crates, 1 and 2, that sleep on a table 100 cm high. Crate 3 sleeps far off, and must not wake.
func sleepTests() []test {
	wakes := func(name string, topEndsAt float64, disturb func(s *scene)) test {
		return test{"SleepersWakeWhen" + name, func(t harness) {
			table := block(geom.V(-100, -100, 90), geom.V(100, 100, 100))
			table.Motion.Posed = true
			s := t.scene(60, table, t.floor())
			s.add(crate(20, geom.V(0, 0, 130)))
			top, far := s.add(crate(20, geom.V(0, 0, 190))), s.add(crate(20, geom.V(1000, 0, 30)))
			s.run(2)
			s.wantAllAsleep()
			if found := s.Overlapping(geom.Box{Min: geom.V(0, 0, 200), Max: geom.V(2000, 0, 300)}, nil); !slices.Equal(found, []physics.BodyID{top}) {
				t.Errorf("a box round the top crate finds %v", found)
			}
			disturb(s)
			woke := false
			for range s.during(4) {
				if woke = woke || !s.Asleep(top); !s.Asleep(far) {
					t.Fatal("the crate far off has woken")
				}
			}
			if !woke {
				t.Error("the top crate never woke")
			}
			t.near("the top crate's height", s.at(top).Z, topEndsAt, 2)
		}}
	}
	return []test{
		wakes("TheirSupportIsRemoved", 130, func(s *scene) { s.t.must(s.RemoveBody(1)) }),
		wakes("TheirSupportIsMoved", 130, func(s *scene) {
			s.t.must(s.SetMotion(1, physics.Motion{Pose: geom.Pose{Position: geom.V(500, 0, 30)}}))
		}),
		wakes("Pushed", 190, func(s *scene) { s.t.must(s.Push(1, physics.Impulse{Linear: geom.V(0, 0, 4000)})) }),
		wakes("Struck", 190, func(s *scene) { s.add(crate(5, geom.V(0, 0, 300))) }),
		wakes("TheLevelUnderThemGoes", 90, func(s *scene) { s.edit(world.Edit{Body: 1, Remove: true}) }),
		wakes("TheLevelUnderThemSinks", 140, func(s *scene) { s.edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, -50)}}) }),
		wakes("TheLevelUnderThemRises", 192, func(s *scene) { s.edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, 2)}}) }),
		wakes("WaterComes", 190, func(s *scene) {
			s.edit(world.Edit{Body: 3, Add: &world.Piece{Region: &world.Region{Box: geom.Box{Min: geom.V(-99, -99, 0), Max: geom.V(99, 99, 105)}, Water: true}}})
		}),
	}
}
