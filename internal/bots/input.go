package bots

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
)

const (
	// maxTurnRate is in degrees a second.
	maxTurnRate = 120
	// maxRange, in cm, is how far a bot strays from where it began before it turns back.
	maxRange = 3000
	// stuckSpeed, in cm/s, is the speed under which a bot tries another way.
	stuckSpeed = 20
)

// botInput gives a bot its input. It always runs and turns, so that no two ticks' inputs are
// alike, and now and then holds one of the set's buttons.
type botInput struct {
	random  *rand.Rand
	buttons []mover.Buttons
	home    *mgl64.Vec3

	since, until time.Duration // of the present choice
	yaw, turn    float64       // at since
	held         mover.Buttons
}

func newBotInput(set *mover.Set, seed uint64, index int) *botInput {
	h := &botInput{random: rand.New(rand.NewPCG(seed, uint64(index)))}
	for _, button := range set.Buttons() {
		h.buttons = append(h.buttons, set.Button(button.Name))
	}
	return h
}

func (h *botInput) steer(player *mover.Component, now time.Duration) {
	if player == nil {
		return
	}
	if now >= h.until {
		h.chooseDirection(player, now)
	}
	yaw := math.Remainder(h.yawAt(now), 360)
	y, x := math.Sincos(mgl64.DegToRad(yaw))
	player.Move(mgl64.Vec3{x, y, 0})
	player.Look(yaw, 0)
	player.Hold(^h.held, false)
	player.Hold(h.held, true)
}

func (h *botInput) yawAt(now time.Duration) float64 { return h.yaw + h.turn*(now-h.since).Seconds() }

func (h *botInput) chooseDirection(player *mover.Component, now time.Duration) {
	if h.home == nil {
		h.home = new(player.Position())
	}
	switch back := h.home.Sub(player.Position()); {
	case player.Velocity().Len() < stuckSpeed:
		h.yaw = 360 * h.random.Float64()
	case back.Len() > maxRange:
		h.yaw = mgl64.RadToDeg(math.Atan2(back.Y(), back.X()))
	default:
		h.yaw = h.yawAt(now)
	}
	h.turn = maxTurnRate * (2*h.random.Float64() - 1)
	h.since, h.until = now, now+time.Second/4+time.Duration(h.random.Int64N(int64(time.Second)))
	h.held = 0
	if pick := h.random.IntN(2 * len(h.buttons)); pick < len(h.buttons) {
		h.held = h.buttons[pick]
	}
}
