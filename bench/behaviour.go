package main

import (
	"fmt"
	"math"
)

// For the work to count as the same, two sides' mean speeds and their shares of ticks on the ground may differ by this much.
const speedTolerance, groundedTolerance = 0.1, 0.07

// behaviour says whether two sides did the same work, and did it properly.
type behaviour struct {
	speed     float64 // the mean, seen from above, in cm/s
	grounded  float64 // share of the timed ticks
	tunnelled int     // characters whose centre passed through a triangle, or out of their platform
}

func (w *workload) checkBehaviour(samples []sample) (c behaviour) {
	steps, characters := 0, len(w.spawns)
	for i, from := range w.spawns {
		tunnelled := 0
		for n := i; n < len(samples); n += characters {
			to := samples[n].position()
			timed := n >= w.warmUp()*characters
			if timed && samples[n].Flags&grounded != 0 {
				c.grounded++
			}
			if samples[n].Flags&respawned == 0 {
				if timed {
					c.speed, steps = c.speed+math.Hypot(to.X-from.X, to.Y-from.Y)*tickRate, steps+1
				}
				if w.oracle.Crosses(from, to, 0, 0) || w.rides(i) && to.Z < w.platforms[0].Pose.Position.Z-platformRise {
					tunnelled = 1
				}
			}
			from = to
		}
		c.tunnelled += tunnelled
	}
	c.speed, c.grounded = c.speed/float64(steps), c.grounded/w.timed()
	return c
}

// sameWorkAs returns why our figure cannot stand beside a peer's.
func (c behaviour) sameWorkAs(peer behaviour) error {
	switch {
	case c.tunnelled > 0:
		return fmt.Errorf("%d of Footwork's characters passed through a triangle", c.tunnelled)
	case !(math.Abs(c.speed-peer.speed) <= speedTolerance*peer.speed):
		return fmt.Errorf("the work is not the same: the mean speeds differ by over %g%%", 100*speedTolerance)
	case !(math.Abs(c.grounded-peer.grounded) <= groundedTolerance):
		return fmt.Errorf("the work is not the same: the shares of time on the ground differ by over %g points", 100*groundedTolerance)
	}
	return nil
}
