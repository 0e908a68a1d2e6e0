package compare

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// situation is what happens to the player in a trial.
type situation int

const (
	undisturbed situation = iota
	knockedBack
	meetingAnother
)

const (
	joinTime     = 12 * time.Second // rollback takes its link to be lossy for the first ten
	trialTime    = 30 * time.Second
	othersInView = 8
	// The player's pitch changes by a step in each markTime, which shows when the server uses an input.
	markTime, markPitch = 230 * time.Millisecond, 1.0 / 16
)

// netClient is what the clients of both models have in common.
type netClient interface {
	Player() *mover.Component
	Pose() mover.Pose
	Stats() rollback.ClientStats
}

// netTrial is a match on a flat floor, in one model and on one link.
type netTrial struct {
	kind      situation
	set       *mover.Set
	link      netsim.Conditions
	tickRate  float64
	frameTime time.Duration

	sim         *mover.Sim
	players     []*mover.Component // the first is measured
	others      []*mover.Component
	network     *netsim.Network
	clients     []netClient
	connections []*netsim.Connection

	markedAt        []time.Duration
	arrived, knocks int
	delay           time.Duration
	corrections     int64
	corrected       float64 // cm, in all
	last            mgl64.Vec3
	sent, received  float64 // bytes a second
}

func (t *netTrial) connectRollback() error {
	m, err := netsim.New(t.sim, rollback.ServerOptions{Sets: []*mover.Set{t.set}, TickRate: t.tickRate, AfterTick: t.afterTick}, 1)
	for i := 0; err == nil && i < len(t.players); i++ {
		var p *netsim.Player
		if p, err = m.Join(t.players[i], t.link, rollback.ClientOptions{}); err == nil {
			t.network, t.clients, t.connections = &m.Network, append(t.clients, p.Client), append(t.connections, &p.Connection)
		}
	}
	return err
}

func (t *netTrial) connectSavedMoves() error {
	m, err := netsim.NewSavedMoves(t.sim, savedmoves.ServerOptions{Sets: []*mover.Set{t.set}, TickRate: t.tickRate, AfterTick: t.afterTick}, 1)
	for i := 0; err == nil && i < len(t.players); i++ {
		var p *netsim.MovesPlayer
		if p, err = m.Join(t.players[i], t.link, savedmoves.ClientOptions{}); err == nil {
			t.network, t.clients, t.connections = &m.Network, append(t.clients, p.Client), append(t.connections, &p.Connection)
		}
	}
	return err
}

func (t *netTrial) populate() error {
	const wide, apart = 200_000, 8000 // cm
	w, err := world.New(world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-wide, -wide, -100), Max: geom.V(wide, wide, 0)})})
	if err != nil {
		return err
	}
	t.sim = mover.NewSim(w, mover.Options{})
	join := func(to *[]*mover.Component, x, y float64) {
		c, refused := t.sim.Join(t.set, spawnOn(t.set, geom.V(x, y, 0)))
		*to, err = append(*to, c), cmp.Or(err, refused)
	}
	if join(&t.players, 0, 0); t.kind == meetingAnother {
		join(&t.players, 500, 10)
	}
	for i := 1.0; i <= othersInView; i++ {
		join(&t.others, 0, i*apart)
	}
	return err
}

func (t *netTrial) run(connect func(*netTrial) error) error {
	if err := t.populate(); err != nil {
		return err
	}
	if err := connect(t); err != nil {
		return err
	}
	for _, c := range t.connections {
		c.FrameTime = t.frameTime
	}
	if err := t.network.Advance(joinTime); err != nil {
		return err
	}
	for i, c := range t.connections {
		if t.clients[i].Player() == nil {
			return errors.New("a client could not join")
		}
		c.AfterFrame = func() { t.afterFrame(i) }
	}
	before := t.clients[0].Stats()
	t.corrections, t.last = before.Corrections, t.clients[0].Player().Position()
	err := cmp.Or(t.network.Advance(trialTime), t.connections[0].Err)
	after := t.clients[0].Stats()
	t.sent, t.received = float64(after.BytesSent-before.BytesSent)/trialTime.Seconds(), float64(after.BytesReceived-before.BytesReceived)/trialTime.Seconds()
	t.corrections = after.Corrections - before.Corrections
	return err
}

// wander returns the input of someone who runs in loops, and jumps now and then.
func wander(seconds float64) mover.Input {
	in := mover.Input{Yaw: geom.WrapDegrees(70*seconds + 40*geom.Sin(100*seconds))}
	sin, cos := geom.SinCos(in.Yaw)
	if in.Move = geom.V(cos, sin, 0); math.Mod(seconds, 3) > 2.8 {
		in.Buttons = mover.Jump
	}
	return in
}

func (t *netTrial) afterFrame(player int) {
	own, now := t.clients[player].Player(), t.network.Now()-joinTime
	if own == nil {
		return
	}
	in := wander(now.Seconds())
	if t.kind == meetingAnother { // both head for one spot, and back off in turn
		in.Move, in.Buttons = geom.V(250, 0, 0).Sub(own.State().Position()).Flatten(geom.Vec3{Z: 1}).Scale(0.02).ClampLen(1), 0
		if math.Mod(now.Seconds()+1.5*float64(player), 3) < 0.7 {
			in.Move = geom.V(float64(2*player-1), 0, 0)
		}
	}
	if player == 0 {
		if len(t.markedAt) <= int(now/markTime) {
			t.markedAt = append(t.markedAt, t.network.Now()+t.frameTime) // when the client takes it
		}
		in.Pitch = markPitch * float64(len(t.markedAt))
		t.noteCorrection(own)
	}
	own.SetInput(in)
}

// noteCorrection measures how far a correction has moved the player from where its velocity was taking it.
func (t *netTrial) noteCorrection(own *mover.Component) {
	if count := t.clients[0].Stats().Corrections; count > t.corrections {
		t.corrections, t.corrected = count, t.corrected+own.Position().Sub(t.last).Len()
	}
	t.last = own.Position().Add(own.Velocity().Mul(t.frameTime.Seconds()))
}

func (t *netTrial) afterTick(*mover.Frame) {
	now := t.network.Now()
	for i, c := range t.others {
		c.SetInput(wander(now.Seconds() + float64(i)))
	}
	for mark := int(math.Round(t.players[0].LastInput().Pitch / markPitch)); t.arrived < min(mark, len(t.markedAt)); t.arrived++ {
		t.delay += now - t.markedAt[t.arrived]
	}
	if t.kind == knockedBack && now > joinTime+time.Duration(2*t.knocks+1)*time.Second {
		t.knocks++
		t.players[0].Launch(mgl64.Vec3{500, 0, 300})
	}
}

func (t *netTrial) meanDelay() float64 { return 1000 * t.delay.Seconds() / float64(max(t.arrived, 1)) }

func (t *netTrial) correctionRate() float64 { return float64(t.corrections) / trialTime.Minutes() }

func (t *netTrial) meanCorrection() float64 { return t.corrected / float64(max(t.corrections, 1)) }
