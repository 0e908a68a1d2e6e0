package netcode

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// ClientEnd is what a client's end of a connection has in either network model.
type ClientEnd struct {
	Out      PacketWriter
	Err      error // why the connection has ended
	Hello    Hello
	Accepted bool // the server has let it in, so an end is no refusal
	HeardAt  mover.Time

	Smoothing, MaxPrediction mover.Time

	errors  *Errors
	timeout mover.Time
	sets    []*mover.Set // those of the hello
}

// ClientOptions are those that both network models have.
type ClientOptions struct {
	Sets                              []*mover.Set
	Smoothing, MaxPrediction, Timeout time.Duration
}

// Start checks the options, and returns the client's own copy of the level.
func (c *ClientEnd) Start(model *Errors, level *world.World, send func(packet []byte), o ClientOptions) (*world.World, error) {
	digests, badSets := DigestsOf(o.Sets)
	smoothing, badSmoothing := DurationOption("Smoothing", o.Smoothing, 250*time.Millisecond, time.Minute)
	maxPrediction, badPrediction := DurationOption("MaxPrediction", o.MaxPrediction, 2*time.Second, 10*time.Second)
	timeout, badTimeout := TimeoutOption(o.Timeout)
	if err := errors.Join(badSets, badSmoothing, badPrediction, badTimeout); err != nil {
		return nil, fmt.Errorf("%s: %w", model.Package, err)
	}
	level = level.Clone()
	world.Editor{World: level}.Forget(math.MaxInt64)
	c.Out.Send, c.Hello = send, Hello{Version: Version, Level: LevelDigest(level), Sets: digests}
	c.Smoothing, c.MaxPrediction, c.errors, c.timeout, c.sets = smoothing, maxPrediction, model, timeout, slices.Clone(o.Sets)
	return level, nil
}

// Receive hands over the chunks of a packet. One that is not understood ends the connection.
func (c *ClientEnd) Receive(packet []byte, handle func(kind Kind, chunk []byte) error) {
	for kind, chunk := range Chunks(packet) {
		switch {
		case c.Err != nil:
			return
		case kind == KindDisconnect && !c.Accepted:
			c.Err = WithReason(c.errors.Refused, string(chunk))
		case kind == KindDisconnect:
			c.Err = WithReason(c.errors.Closed, string(chunk))
		default:
			if err := handle(kind, chunk); err != nil {
				c.Close(fmt.Errorf("%w: the server cannot be understood: %w", c.errors.Closed, err))
			}
		}
	}
}

// Close ends the connection, and tells the server.
func (c *ClientEnd) Close(why error) {
	if c.Err == nil {
		c.Err = why
		c.Out.Disconnect("")
	}
}

// Check ends a connection whose server has gone silent, and returns Err.
func (c *ClientEnd) Check(now mover.Time) error {
	if c.Err == nil && now-c.HeardAt > c.timeout {
		c.Err = WithReason(c.errors.Timeout, "nothing has come from the server for "+clock.Duration(c.timeout).String())
	}
	return c.Err
}

// AddSet gives the client one more set.
func (c *ClientEnd) AddSet(set *mover.Set) error {
	switch {
	case set != nil && slices.Contains(c.Hello.Sets, set.Digest()):
		return nil
	case set == nil || len(c.sets) == MaxSets:
		return c.errors.noRoomForSet()
	}
	c.sets, c.Hello.Sets = append(c.sets, set), append(c.Hello.Sets, set.Digest())
	return nil
}

// ReadWelcome decodes what follows the message's kind, and returns the match.
func (c *ClientEnd) ReadWelcome(r *wire.Reader) (*Match, error) {
	var welcome Welcome
	if welcome.Read(r); r.Finish() != nil {
		return nil, r.Err
	}
	var sets []*mover.Set
	for _, digest := range welcome.Sets {
		i := slices.Index(c.Hello.Sets, digest)
		if i < 0 {
			return nil, errors.New("it has a set that the client lacks")
		}
		sets = append(sets, c.sets[i])
	}
	c.Accepted = true
	return NewMatch(welcome.Timeline, sets), nil
}

// ReadSet adds to the match the set that [WriteSet] has named. If the client lacks it, the connection ends.
func (c *ClientEnd) ReadSet(r *wire.Reader, m *Match) {
	digest, name := r.Word(), r.Text()
	switch i := slices.Index(c.Hello.Sets, digest); {
	case !r.Require(len(m.Sets) < MaxSets):
	case i < 0:
		c.Close(WithReason(c.errors.Closed, fmt.Sprintf("the server has added the set %q, which the client lacks or has another version of; give it to the client's AddSet first", name)))
		r.Fail(errors.ErrUnsupported)
	default:
		m.addSet(c.sets[i])
	}
}
