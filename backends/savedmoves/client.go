package savedmoves

import (
	"time"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/world"
)

// ClientOptions tune a [Client]. Only Sets is required.
type ClientOptions struct {
	// Sets must include all of the server's, in any order.
	Sets []*mover.Set
	// Smoothing is how long it takes for all but a twentieth of a correction to be drawn.
	// Zero is 250 ms.
	Smoothing time.Duration
	// MaxPrediction is how much time its unacknowledged moves may take, before the client stops
	// and waits. It must exceed the round trip. Zero is 2 s.
	MaxPrediction time.Duration
	// Timeout is how long the server may be silent before Update gives up. Zero is 10 s.
	Timeout time.Duration
	// ExactInputs leaves the stick and the look as they are given, at more bytes.
	// Otherwise they are rounded, to 1/1024 and to 1/256 of a degree, before they are predicted.
	ExactInputs bool

	// BeforeMove is called just before the player's input is taken for a move that starts at a time of
	// the match. Replays do not call it.
	BeforeMove func(start mover.Time)
	// OnEvent is called by Update with each event, once.
	OnEvent func(Event)
	// OnCorrection is called by Update when the server has corrected the player's character.
	OnCorrection func(Correction)
	// Watch is the [mover.Options.Watch] of the prediction. Replays and combined moves call it again.
	Watch func(*mover.Tick, *mover.Rule)
}

// Client moves one player's character at its own frame rate, and follows the others.
type Client struct {
	options ClientOptions
	conn    netcode.ClientEnd
	match   *netcode.Match // nil until the welcome
	stats   ClientStats

	watch             netcode.Stopwatch
	updatedAt, sentAt mover.Time

	in    inbox
	clock playhead
	prediction
	smoother smoother
	animator animation.Tracker
	others   others
	pieces   pieces
	events   eventLog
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
	c.pieces = pieces{world: world.Editor{World: level}, now: -netcode.MaxTime}
	c.sim = mover.NewSim(level, mover.Options{Watch: options.Watch})
	return c, nil
}

// Update corrects the prediction if the server disagrees, moves the player's character by the time since
// the last call, and sends its moves. Call it once a frame. An error means that the connection has
// ended; to reconnect, make a new Client.
func (c *Client) Update(now time.Duration) error {
	elapsed := c.watch.Read(now) - c.updatedAt
	c.updatedAt = c.watch.Now
	if c.conn.Check(c.watch.Now) != nil {
		return c.conn.Err
	}
	if c.clock.started {
		c.smoother.fade(elapsed)
		c.others.advance(c.watch.Now, elapsed)
		c.reconcile(c.in.newest())
		c.clock.advance(c.watch.Now, elapsed)
		c.predict()
		c.deliverEvents()
	}
	c.send()
	return c.conn.Err
}

// Close tells the server that the player has left.
func (c *Client) Close() { c.conn.Close(ErrClosed) }

// Player returns the player's character as predicted, or nil while there is none. Give it
// input, and read it as any Component. Commands, such as Teleport, are for the server to
// give, and are ignored here.
func (c *Client) Player() *mover.Component { return c.sim.Character(c.confirmed.ID) }

// Joined reports whether the client has had the server's state. One that only watches has no Player even then.
func (c *Client) Joined() bool { return c.Player() != nil || c.Tick() > 0 }

// Tick returns how many of the server's ticks fit in the time that the client has reached.
func (c *Client) Tick() int64 {
	if !c.clock.started {
		return 0
	}
	return max(c.match.TickAt(c.DrawTime()), c.match.FirstTick)
}

// DrawTime returns the time of the match that the client has reached, at which platforms meet their riders.
func (c *Client) DrawTime() mover.Time {
	if c.Player() != nil {
		return c.end()
	}
	return max(c.pieces.now, 0)
}

// World returns the level with the server's edits, to read and draw. Take its poses from [Client.BodyPose].
func (c *Client) World() *world.World { return c.sim.World() }

// Confirmed returns the latest state of the player's character that the server has acknowledged or sent,
// and its [Client.Tick]. The state is nil while there is no player, and holds until the next Update.
func (c *Client) Confirmed() (state *mover.State, tick int64) {
	if c.Player() == nil {
		return nil, c.Tick()
	}
	return &c.confirmed.State, c.match.TickAt(c.confirmedAt)
}

// Stats returns the connection's counters.
func (c *Client) Stats() ClientStats {
	stats := c.stats
	stats.BytesSent = c.conn.Out.Sent
	return stats
}
