package playground

import (
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// client is the player as a rollback client predicts it, over a simulated link or a real one.
type client struct {
	*rollback.Client
	input  mover.Input
	events []mover.Event // since it was last seen
}

func (c *client) options(set *mover.Set, rules *ruleLog) rollback.ClientOptions {
	return rollback.ClientOptions{
		Sets:       []*mover.Set{set},
		Watch:      rules.options().Watch,
		BeforeTick: func(int64) { c.setInput(c.input) }, // the first comes in the update that brings the player
		OnEvent: func(e rollback.Event) {
			if player := c.Player(); !e.Cancelled && player != nil && e.Character == player.ID() {
				c.events = append(c.events, e.Event)
			}
		},
	}
}

func (c *client) setInput(in mover.Input) {
	if c.input = in; c.Player() != nil {
		c.Player().SetInput(in)
	}
}

// view needs a player.
func (c *client) view() characterView {
	stats := c.Stats()
	seen := characterView{
		Component: c.Player(), tick: c.Tick(), world: c.World(), drawTime: c.DrawTime(), pose: c.Pose(), events: c.events, others: c.Others(),
		traffic: &traffic{milliseconds(stats.RoundTrip), milliseconds(stats.Lead), stats.Corrections, stats.LateInputs},
		limbs:   func(id mover.ID) []mover.Limb { return c.Ragdoll(id, nil) },
		bodyPose: func(id world.BodyID) (geom.Pose, bool, bool) {
			pose, known := c.BodyPose(id)
			return pose, false, known
		},
	}
	if confirmed, _ := c.Confirmed(); confirmed != nil {
		seen.server = new(confirmed.Pose())
	}
	c.events = nil
	return seen
}

func milliseconds(d time.Duration) float64 { return float64(d.Milliseconds()) }
