package rollback

import (
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// ClientOptions tune a [Client]. Only Sets is required.
type ClientOptions struct {
	// Sets must include all of the server's, in any order.
	Sets []*mover.Set
	// Smoothing is how long it takes for all but a twentieth of a correction to be drawn.
	// Zero is 250 ms.
	Smoothing time.Duration
	// MaxPrediction is how far the client runs past the last state that it has from the
	// server before it stops and waits. It must exceed the round trip. Zero is 2 s.
	MaxPrediction time.Duration
	// Timeout is how long the server may be silent before Update gives up. Zero is 10 s.
	Timeout time.Duration
	// ExactInputs leaves the stick and the look as they are given, at up to three times the bytes.
	// Otherwise they are rounded, to 0.001 and to 0.005 of a degree, before they are predicted.
	ExactInputs bool

	// BeforeTick is called once for each tick, just before the player's input for it is
	// taken. Replays do not call it. Ticks are skipped while joining and after a long frame,
	// and come again only if the server has stalled for half a second.
	BeforeTick func(tick int64)
	// OnEvent is called by Update with each event, once.
	OnEvent func(Event)
	// OnCorrection is called by Update when the player's character was not as predicted, and with the
	// first rigid body of a snapshot that was not.
	OnCorrection func(Correction)
	// Watch is the [mover.Options.Watch] of the prediction. Replays call it again.
	Watch func(*mover.Tick, *mover.Rule)
	// Physics is the [mover.Options.Physics] of the prediction, which must be the server's.
	Physics func(physics.Config) (physics.Engine, error)
}

// Correction is a state from the server that differs from what the client had predicted.
type Correction struct {
	Tick              int64  // how many ticks had been stepped
	Field             string // the first that differs, or "set"
	Predicted, Actual string
	Distance          float64 // between the two positions, in cm
	// Body, unless it is zero, is the rigid body whose field it is. BodyName is for people: its piece and
	// that piece's name, or its limb and character.
	Body     world.BodyID
	BodyName string
}

// ClientStats counts what has happened on a connection, as the client sees it.
type ClientStats struct {
	RoundTrip time.Duration
	// Lead is about how far ahead of the server the client's input is.
	Lead time.Duration
	// Corrections counts the states of the player's character that were not as predicted.
	Corrections int64
	// BodyCorrections counts the snapshots in which some rigid body was not as predicted.
	BodyCorrections int64
	// Replayed counts the ticks that have been stepped again, for any reason.
	Replayed int64
	// LateInputs counts the ticks whose input the server had to guess.
	LateInputs int64
	// RetakenInputs counts the ticks whose input was taken again, after the server had stalled.
	RetakenInputs            int64
	BytesSent, BytesReceived int64
}

// Client predicts one player's character, and follows the others.
type Client struct {
	options ClientOptions
	conn    netcode.ClientEnd
	match   *netcode.Match // nil until the welcome
	stats   ClientStats

	watch     stopwatch
	updatedAt mover.Time

	in     inbox
	clocks clocks
	inputs inputLog
	prediction
	smoother smoother
	animator animation.Tracker
	events   eventLog

	tracks       bodyTracks
	bodySmoother bodySmoother
}

// NewClient starts to join a server. It copies the level, so that one can serve again. The
// client calls send with each packet for the server; it must not block, and must copy a
// packet that it keeps.
func NewClient(level *world.World, send func(packet []byte), options ClientOptions) (*Client, error) {
	c := &Client{options: options}
	level, err := c.conn.Start(&modelErrors, level, send, netcode.ClientOptions{Sets: options.Sets, Smoothing: options.Smoothing, MaxPrediction: options.MaxPrediction, Timeout: options.Timeout})
	if err != nil {
		return nil, err
	}
	c.smoother.span = c.conn.Smoothing
	c.sim = mover.NewSim(level, mover.Options{History: c.conn.MaxPrediction + 3*mover.MaxStep, Watch: options.Watch, Physics: options.Physics})
	return c, nil
}

// Update takes the player's input for the ticks that are due and sends it, corrects the
// prediction if the server disagrees, and moves on what is to be drawn. Call it once a
// frame. An error means that the connection has ended; to reconnect, make a new Client.
func (c *Client) Update(now time.Duration) error {
	elapsed := c.watch.read(now) - c.updatedAt
	c.updatedAt = c.watch.now
	if c.conn.Check(c.watch.now) != nil {
		return c.conn.Err
	}
	if c.match != nil && c.clocks.advance(c.watch.now, elapsed, c.match) {
		c.smoother.fade(elapsed)
		c.bodySmoother.fade(elapsed)
		c.takeInputs()
		confirmed := c.confirmed.NetFrame
		if c.predict(); c.confirmed.NetFrame != confirmed {
			c.forgetTracks()
		}
		c.noteViews()
		c.deliverEvents()
		c.in.forget(c.match, c.clocks.view, c.confirmed.NetFrame)
	}
	c.send()
	return c.conn.Err
}

// Close tells the server that the player has left.
func (c *Client) Close() { c.conn.Close(ErrClosed) }

// Player returns the player's character as predicted, or nil while there is none. Give it
// input, and read it as any Component. Commands, such as Teleport, are for the server to
// give, and are ignored here.
func (c *Client) Player() *mover.Component { return c.sim.Character(c.confirmed.Self) }

// Joined reports whether the client has had the server's state. One that only watches has no Player even then.
func (c *Client) Joined() bool { return c.confirmed.NetFrame != 0 }

// Tick returns how many ticks of the match the prediction has reached.
func (c *Client) Tick() int64 { return c.sim.Tick() }

// World returns the level with the server's edits, to read and draw. Take its poses from [Client.BodyPose].
func (c *Client) World() *world.World { return c.sim.World() }

// Confirmed returns the latest state of the player's character that has come from the
// server, and how many ticks it had stepped. The state is nil while there is no player, and
// holds until the next Update.
func (c *Client) Confirmed() (state *mover.State, tick int64) {
	if self := c.confirmed.FindExact(c.confirmed.Self); self != nil {
		return &self.State, c.confirmedTick
	}
	return nil, c.confirmedTick
}

// maxInputDelay bounds [Client.SetInputDelay].
const maxInputDelay = mover.Second

// SetInputDelay makes input act that much later, up to a second. The client then predicts
// less far, so corrections are smaller. It may be changed at any time.
func (c *Client) SetInputDelay(delay time.Duration) {
	c.clocks.wantedDelay = min(clock.Time(delay), maxInputDelay)
}

// Stats returns the connection's counters.
func (c *Client) Stats() ClientStats {
	stats := c.stats
	stats.BytesSent, stats.Lead = c.conn.Out.Sent, clock.Duration(max(c.clocks.lead()-clock.Time(stats.RoundTrip)/2, 0))
	return stats
}
