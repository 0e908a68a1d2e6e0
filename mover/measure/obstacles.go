package measure

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// search notes the largest size, up to most, that the character overcomes, on the
// assumption that it overcomes all smaller ones.
func (l *lab) search(key string, most, precision float64, overcomes func(size float64) bool) {
	switch {
	case !l.canRun():
		l.miss(cannotRun, key)
	case !l.standOnLevel().Grounded():
		l.miss("does not walk", key)
	case overcomes(most):
		l.noteAtLeast(key, most, true)
	default:
		low, high := 0, int(most/precision)+1 // in whole steps, so that 45 is not found as 44.99
		for high-low > 1 {
			if middle := (low + high) / 2; overcomes(float64(middle) * precision) {
				low = middle
			} else {
				high = middle
			}
		}
		l.note(key, float64(low)*precision)
	}
}

// approach returns where an obstacle begins, in cm from the start, for the character to
// meet it at top speed.
func (l *lab) approach() float64 { return l.running.speed*l.runUp() + l.height() }

// timeFor returns ample seconds to reach an obstacle and go a distance beyond it.
func (l *lab) timeFor(distance float64) float64 {
	return min(l.runUp()+2*(l.approach()+distance)/l.running.speed+1, 3*patience)
}

// climbs reports whether running into an obstacle gets the character to stand on it, that
// far along and at least that high.
func (l *lab) climbs(obstacle world.Piece, along, high float64) bool {
	t := l.stand(slab(-far, far, 0), obstacle)
	t.Move(forward)
	return t.until(l.timeFor(along), func() bool {
		feet := t.State().Feet()
		return t.Grounded() && feet.X >= l.approach()+along && feet.Z >= high
	})
}

func (l *lab) step() {
	l.search("tallest_step", 4*l.height(), 0.1, func(height float64) bool {
		return l.climbs(slab(l.approach(), far, height), l.height()/2, height)
	})
}

func (l *lab) slope() {
	const length = 1e6 // cm of ramp: a fast set covers much in one tick
	l.search("steepest_slope", 89, 0.01, func(angle float64) bool {
		sin, cos := geom.SinCos(angle)
		foot, side := geom.V(l.approach(), 0, 0), geom.V(0, length, 0)
		mesh, err := world.NewMesh([]geom.Triangle{{foot.Sub(side), foot.AddScaled(geom.V(cos, 0, sin), length), foot.Add(side)}}, nil)
		along := 2 * l.height() // too far to be one step
		return err == nil && l.climbs(world.Piece{Mesh: mesh}, along*cos, along*sin*nearly)
	})
}

func (l *lab) gap() {
	edge := l.approach()
	ledge := slab(-far, edge, 0)
	takeOff := l.lastTickOn(ledge)
	l.search("widest_gap", min(2*l.jumpLength+l.running.speed+l.height(), far/2), 1, func(width float64) bool {
		t := l.stand(ledge, slab(edge+width, far, 0))
		t.Move(forward)
		for range takeOff {
			t.tick()
		}
		t.Hold(mover.Jump, true)
		across := func() bool {
			_, landed := t.event(mover.EventLanded)
			return (landed || t.Grounded()) && t.State().Feet().X >= edge+width
		}
		t.until(patience, func() bool { return across() || t.moved().Z < -2*l.height() })
		return across()
	})
}

// lastTickOn returns how many ticks the character can run along a ledge and still be on it.
func (l *lab) lastTickOn(ledge world.Piece) (ticks int) {
	t := l.stand(ledge)
	t.Move(forward)
	t.until(l.timeFor(l.height()), func() bool {
		over := !t.Grounded() || t.elapsed() > l.runUp() && t.speed() < still
		if !over {
			ticks++
		}
		return over
	})
	return ticks
}
