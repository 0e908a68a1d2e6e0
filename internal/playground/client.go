package playground

import (
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// client is the player as a client of either model predicts it, over a simulated link or a real one.
type client struct {
	prediction
	input  mover.Input
	events []mover.Event // since it was last seen
}

// prediction is what the clients of both models have.
type prediction interface {
	rollback.Prediction
	Receive(now time.Duration, packet []byte)
	Update(now time.Duration) error
	Close()
}

func (c *client) savedMoves() bool {
	_, is := c.prediction.(*savedmoves.Client)
	return is
}

func (c *client) limbs(id mover.ID) []mover.Limb {
	if r, sent := c.prediction.(*rollback.Client); sent {
		return r.Ragdoll(id, nil)
	}
	return nil
}

func (c *client) movesOptions(set *mover.Set, rules *ruleLog) savedmoves.ClientOptions {
	o := c.options(set, rules)
	return savedmoves.ClientOptions{Sets: o.Sets, Watch: o.Watch, OnEvent: o.OnEvent, BeforeMove: func(mover.Time) { c.setInput(c.input) }}
}

func (c *client) options(set *mover.Set, rules *ruleLog) rollback.ClientOptions {
	return rollback.ClientOptions{
		Sets:       []*mover.Set{set},
		Watch:      rules.watch,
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
		traffic: &traffic{milliseconds(stats.RoundTrip), milliseconds(stats.Lead), stats.Corrections, stats.LateInputs, c.savedMoves()},
		limbs:   c.limbs, animation: c.Animation,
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
