package measure

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// search records the largest size, up to most, that the character overcomes, on the
// assumption that it overcomes all smaller ones.
func (s *suite) search(key string, most, precision float64, overcomes func(size float64) bool) {
	switch {
	case !s.canRun():
		s.skip(reasonNoMovement, key)
	case !s.standOnLevel().Grounded():
		s.skip(reasonNoFloor, key)
	case overcomes(most):
		s.recordAtLeast(key, most, true)
	default:
		low, high := 0, int(most/precision)+1 // in whole steps, so that 45 is not found as 44.99
		for high-low > 1 {
			if middle := (low + high) / 2; overcomes(float64(middle) * precision) {
				low = middle
			} else {
				high = middle
			}
		}
		s.record(key, float64(low)*precision)
	}
}

// obstacleDistance returns where an obstacle begins, in cm from the start, for the character to
// meet it at top speed.
func (s *suite) obstacleDistance() float64 { return geom.Mul(s.running.speed, s.runUp()) + s.size() }

// timeFor returns ample seconds to reach an obstacle and go a distance beyond it.
func (s *suite) timeFor(distance float64) float64 {
	return min(s.runUp()+2*(s.obstacleDistance()+distance)/s.running.speed+1, 3*trialTimeout)
}

// climbs reports whether running into an obstacle gets the character to stand on it, that
// far along and at least that high.
func (s *suite) climbs(obstacle world.Piece, along, high float64) bool {
	t := s.stand(slab(-worldExtent, worldExtent, 0), obstacle)
	t.Move(forward)
	return t.until(s.timeFor(along), func() bool {
		feet := t.State().Feet()
		return t.Grounded() && feet.X >= s.obstacleDistance()+along && feet.Z >= high
	})
}

func (s *suite) step() {
	s.search("tallest_step", 4*s.size(), 0.1, s.runsOnto)
}

func (s *suite) runsOnto(height float64) bool {
	return s.climbs(slab(s.obstacleDistance(), worldExtent, height), s.size()/2, height)
}

func (s *suite) slope() {
	const length = 1e6 // cm of ramp: a fast set covers much in one tick
	s.search("steepest_slope", 89, 0.01, func(angle float64) bool {
		sin, cos := geom.SinCos(angle)
		foot, side := geom.V(s.obstacleDistance(), 0, 0), geom.V(0, length, 0)
		mesh, err := world.NewMesh([]geom.Triangle{{foot.Sub(side), foot.AddScaled(geom.V(cos, 0, sin), length), foot.Add(side)}}, nil)
		along := 2 * s.size() // too far to be one step
		return err == nil && s.climbs(world.Piece{Mesh: mesh}, along*cos, along*sin*reachedShare)
	})
}

func (s *suite) gap() {
	edge := s.obstacleDistance()
	ledge := slab(-worldExtent, edge, 0)
	takeOff := s.lastTickOn(ledge)
	s.search("widest_gap", min(2*s.jumpLength+s.running.speed+s.size(), worldExtent/2), 1, func(width float64) bool {
		t := s.stand(ledge, slab(edge+width, worldExtent, 0))
		t.Move(forward)
		for range takeOff {
			t.tick()
		}
		t.Hold(mover.Jump, true)
		across := func() bool { return t.hasLanded() && t.State().Feet().X >= edge+width }
		t.until(trialTimeout, func() bool { return across() || t.moved().Z < -2*s.size() })
		return across()
	})
}

// lastTickOn returns how many ticks the character can run along a ledge and still be on top of it.
func (s *suite) lastTickOn(ledge world.Piece) (ticks int) {
	t := s.stand(ledge)
	t.Move(forward)
	t.until(s.timeFor(s.size()), func() bool {
		over := !t.Grounded() || t.State().Up().Z < 1 || t.elapsed() > s.runUp() && t.speed() < restSpeed
		if !over {
			ticks++
		}
		return over
	})
	return ticks
}
