package rollback

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/bodyname"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// Predicts reports whether the client simulates a rigid body, and so draws it at the player's own
// moment. Otherwise it is drawn where it really was, a little in the past.
func (c *Client) Predicts(id world.BodyID) bool { return has(c.predictedBodies(), id) }

// predictedBodies returns the bodies as the prediction has them now, or nil.
func (c *Client) predictedBodies() physics.Snapshot {
	if c.confirmed.NetFrame == 0 {
		return nil
	}
	return slotOf(c.history, c.sim.Tick()).Bodies
}

func has(r physics.Snapshot, id world.BodyID) (found bool) {
	if r != nil {
		_, found = r.Motion(id)
	}
	return found
}

// bodiesMatch compares the server's bodies at a tick with the prediction, and reports a correction. That
// the client is to predict other bodies from now on is not one.
func (c *Client) bodiesMatch(tick int64, guess, actual physics.Snapshot) bool {
	if actual == nil {
		return guess == nil || len(guess.Bodies(c.bodyIDs[:0])) == 0
	}
	if _, differs := actual.Diff(guess); !differs || guess == nil {
		return !differs
	}
	if c.common[0] == nil {
		c.common = [...]physics.Snapshot{c.sim.NewBodySnapshot(), c.sim.NewBodySnapshot()}
	}
	c.common[0].Select(guess, func(id world.BodyID) bool { return has(actual, id) })
	c.common[1].Select(actual, func(id world.BodyID) bool { return has(guess, id) })
	if d, differs := c.common[0].Diff(c.common[1]); differs {
		correction := Correction{Tick: tick}
		correction.Body, correction.Field, correction.Predicted, correction.Actual = bodyname.Explain(d)
		from, _ := guess.Motion(correction.Body)
		to, _ := actual.Motion(correction.Body)
		correction.Distance = from.Position.Distance(to.Position)
		if c.stats.BodyCorrections++; c.options.OnCorrection != nil {
			correction.BodyName = bodyname.Of(c.sim, correction.Body)
			c.options.OnCorrection(correction)
		}
	}
	return false
}

// confirmBodies returns a copy of a snapshot's bodies, in the memory of those that were confirmed before.
// Those that it lacks get a track, so that they do not stay where a wrong prediction took them.
func (c *Client) confirmBodies(next physics.Snapshot) physics.Snapshot {
	kept := c.confirmed.Bodies.Predicted
	if kept != nil {
		c.bodyIDs = slices.DeleteFunc(kept.Bodies(c.bodyIDs[:0]), func(id world.BodyID) bool { return !isPiece(id) || has(next, id) })
		for _, id := range c.bodyIDs {
			m, _ := kept.Motion(id)
			c.tracks.start(id, bodySample{at: longAgo, pose: m.Pose})
		}
	}
	if next == nil {
		return nil
	}
	if kept == nil {
		kept = c.sim.NewBodySnapshot()
	}
	kept.Select(next, func(world.BodyID) bool { return true })
	return kept
}
