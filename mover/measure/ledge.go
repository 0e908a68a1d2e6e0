package measure

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// climb is one way to try a ledge.
type climb struct {
	lead  float64 // the seconds before the wall at which to jump
	again int     // how many times to press jump once more, each at the top of a jump
}

// ledge tries many ways at each height, and the one that last worked first.
func (s *suite) ledge() {
	const leads, mostPresses = 12, 8
	var ways []climb
	for _, again := range []int{0, 1, mostPresses} {
		for i := range leads + 1 {
			ways = append(ways, climb{geom.Mul(geom.Mul(float64(i), float64(i))/(leads*leads), s.ledgeLead()), again})
		}
	}
	s.search("highest_ledge", 16*s.size(), 1, func(height float64) bool {
		i := slices.IndexFunc(ways, func(way climb) bool { return s.jumpsOnto(height, way) })
		if i > 0 {
			ways[0], ways[i] = ways[i], ways[0]
		}
		return i >= 0 || s.runsOnto(height)
	})
}

// ledgeLead returns the most seconds before a wall at which a jump is of use.
func (s *suite) ledgeLead() float64 {
	return geom.Clamp(geom.Mul(s.Results["air_time"].Value, 1.5), 0.5, trialTimeout/4)
}

// jumpsOnto reports whether a run and a jump get the character to stand on a ledge.
func (s *suite) jumpsOnto(height float64, way climb) bool {
	const windUp = 0.5 // seconds that a jump may take to begin
	wall := s.obstacleDistance() + geom.Mul(way.lead, s.running.speed)
	t := s.stand(slab(-worldExtent, worldExtent, 0), slab(wall, worldExtent, height))
	t.Move(forward)
	t.until(s.timeFor(0), func() bool { return t.State().Feet().X+s.set.Shape().Half.X >= s.obstacleDistance()-1 })
	t.resetOrigin()
	t.Hold(mover.Jump, true)
	onTop := func() bool { return t.hasLanded() && t.State().Feet().Z >= height && t.State().Feet().X >= wall }
	t.until(trialTimeout, func() bool {
		_, peaked := t.event(mover.EventApex)
		release := peaked && way.again > 0
		if t.Hold(mover.Jump, !release); release {
			way.again--
		}
		return onTop() || t.hasLanded() && t.elapsed() > windUp && t.State().Feet().Z < height/2
	})
	return onTop()
}
