package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// NewWorld returns the scenario's world. If it needs a navmesh and its level has none,
// it gets one that suits every character who would use it.
func NewWorld(s *defs.Scenario) (*world.World, error) {
	w := s.Level.NewWorld()
	var walker nav.Walker
	for _, c := range s.Characters {
		if usesGoTo(c) || slices.ContainsFunc(c.Design.Modes, func(m defs.Mode) bool { return m.Type == "nav_walking" }) {
			walker = commonWalker(walker, c.Design.Set)
		}
	}
	if walker == (nav.Walker{}) || nav.Of(w) != nil {
		return w, nil
	}
	pool := workers.New(0)
	defer pool.Close()
	mesh, err := nav.BuildWith(clipToBox(reachableBox(s), nav.Solids(w)), walker, pool.Options(), nil)
	switch {
	case err == nil:
		return w, mesh.Attach(w)
	case slices.ContainsFunc(s.Characters, walksToGoals):
		return nil, fmt.Errorf("%s: go_to needs a navmesh, but %w", s.Name, err)
	}
	return w, nil // nav walking says that there is none, and hands over to walking
}

// walksToGoals reports whether a character has a go_to, and starts neither flying nor swimming.
func walksToGoals(c defs.Character) bool {
	if !usesGoTo(c) {
		return false
	}
	first, err := mover.NewSim(new(world.World), mover.Options{}).Join(c.Design.Set, c.Spawn)
	return err != nil || first.Mode() != "flying" && first.Mode() != mover.Swimming
}

// commonWalker returns a walker that can go only where both the given one, unless it is zero,
// and a character of the set can.
func commonWalker(w nav.Walker, set *mover.Set) nav.Walker {
	own := nav.WalkerOf(set)
	w = cmp.Or(w, own)
	return nav.Walker{
		Radius: max(w.Radius, own.Radius), Height: max(w.Height, own.Height),
		StepHeight: min(w.StepHeight, own.StepHeight), FloorAngle: min(w.FloorAngle, own.FloorAngle),
	}
}

// reachableBox returns the part of the level that a run can use. The rest, such as most of
// the default ground, would only take time.
func reachableBox(s *defs.Scenario) geom.Box {
	const spare, speedFactor = 10_000, 2 // cm; times the walking speed
	var places []geom.Vec3
	speed := 0.0
	for _, c := range s.Characters {
		places, speed = append(places, geom.V(c.Spawn.Position.Elem())), max(speed, c.Design.Set.Settings().MaxWalkSpeed)
		if c.Exact != nil {
			places = append(places, c.Exact.Position())
		}
		for _, cue := range c.Cues {
			if cue.GoTo != nil {
				places = append(places, geom.V(cue.GoTo.Elem()))
			}
		}
	}
	return geom.BoundsOf(places...).Grow(spare + geom.Mul(speedFactor*speed, float64(s.Ticks)*s.Step.Seconds()))
}

// clipToBox returns the parts of triangles that lie in a box, seen from above.
func clipToBox(box geom.Box, triangles []geom.Triangle) (kept []geom.Triangle) {
	for _, t := range triangles {
		outline := t[:]
		for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}} {
			outline = geom.ClipPolygon(nil, outline, func(p geom.Vec3) float64 { return box.Max.Sub(p).Dot(axis) })
			outline = geom.ClipPolygon(nil, outline, func(p geom.Vec3) float64 { return p.Sub(box.Min).Dot(axis) })
		}
		for i := 2; i < len(outline); i++ {
			kept = append(kept, geom.Triangle{outline[0], outline[i-1], outline[i]})
		}
	}
	return kept
}
