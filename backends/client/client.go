// Package client joins a match that package server hosts, over WebTransport or WebSocket and with
// either network model. It carries the game's messages, and connects again after a drop, so that
// the player comes back to the same character.
//
// Call [Dial], and then [Client.Update] once a frame, which never waits for the network. A Client belongs
// to one goroutine at a time, and its hooks are called from Update.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Options say who joins, and with what. Only Level and Sets are required.
type Options struct {
	// Level is the world as the server's was when its match began. It must not change.
	Level *world.World
	// Sets must include those that the match began with.
	Sets []*mover.Set
	// LoadSet makes a set from the file of one that the server has added since.
	LoadSet func(file []byte) (*mover.Set, error)
	// Rollback and SavedMoves tune the network models, of which the server chooses one. Their Sets are not used.
	Rollback   rollback.ClientOptions
	SavedMoves savedmoves.ClientOptions

	// Ticket is the player's own, or the server's join token.
	Ticket string
	// Transport, if it is empty, is WebTransport, or WebSocket where that fails.
	Transport transport.Kind
	// TLS, if not nil, may trust a game's own certificate authority.
	TLS *tls.Config
	// ReconnectWindow is how long it tries to connect again after a drop. Zero is a minute, and less is not at all.
	ReconnectWindow time.Duration

	// OnConnect is called when the player is in the match, and again each time that they have come back.
	OnConnect func()
	// OnMessage is given each of the server's messages, after its connection's OnConnect. It must copy one that it keeps.
	OnMessage func(message []byte)
}

// Prediction is what the clients of both network models give to steer and to draw. For the rest, assert that it is
// a [*rollback.Client] or a [*savedmoves.Client].
type Prediction = rollback.Prediction

// Client is a player's end of a match.
type Client struct {
	// Prediction is replaced by each reconnection, so keep neither it nor its Player. Until then it stands still, and its input carries over.
	Prediction

	options Options
	remote  *transport.Remote
	start   time.Time
	fetched int   // how many of the added sets
	refusal error // the last one, which stands unless the server has added a set since
	err     error

	link      *link // nil while it dials
	droppedAt time.Time
	dialed    chan dialResult
	stopDial  context.CancelFunc
}

// ErrAway is the error of sending while the client is connecting again.
var ErrAway = errors.New("client: it is not connected")

// Dial connects to a server at HOST:PORT or a URL. The context bounds only that. The player's character
// comes some Updates later.
func Dial(ctx context.Context, address string, options Options) (*Client, error) {
	if options.Level == nil {
		return nil, errors.New("client: Level is needed")
	}
	options.Sets, options.ReconnectWindow = slices.Clone(options.Sets), cmp.Or(options.ReconnectWindow, time.Minute)
	remote, err := transport.Finder{Token: options.Ticket, Session: rand.Text(), TLS: options.TLS, SkipFiles: true}.Find(ctx, address)
	if err != nil {
		return nil, err
	}
	c := &Client{options: options, remote: remote, start: time.Now()}
	if err := c.open(c.dialer().dial(ctx)); err != nil {
		return nil, err
	}
	c.Prediction = c.link.model
	return c, nil
}

// Update takes what has arrived, predicts, and sends the player's input and messages. An error means
// that the match is over for this player: they were refused or turned out, or could not come back in time.
func (c *Client) Update() error {
	if c.err == nil && c.link == nil {
		c.pollDial()
	}
	l := c.link
	if l == nil {
		return c.err
	}
	err := l.updateModel(c.start)
	if err == nil && c.link == l && !l.joined && l.model.Joined() {
		l.model.Player().KeepInputOf(c.Player())
		l.joined, c.Prediction, c.droppedAt = true, l.model, time.Time{}
		if c.options.OnConnect != nil {
			c.options.OnConnect()
		}
	}
	if err = cmp.Or(err, l.updateMessages(c.start)); err != nil && c.link == l { // a hook may have closed it
		c.drop(err)
	}
	return c.err
}

// Connected reports whether the player is in the match, and not joining or coming back.
func (c *Client) Connected() bool { return c.link != nil && c.link.joined }

// Send queues a reliable message. Those that have not arrived when the connection drops are lost with it.
func (c *Client) Send(message []byte) error {
	if c.link == nil {
		return cmp.Or(c.err, ErrAway)
	}
	return c.link.messages.Send(message)
}

// SendUnreliable sends a message that may be lost, or overtake others.
func (c *Client) SendUnreliable(message []byte) error {
	if c.link == nil {
		return cmp.Or(c.err, ErrAway)
	}
	return c.link.messages.SendUnreliable(message)
}

// AddSet gives the client a set before the server adds it, which spares it a reconnection.
func (c *Client) AddSet(set *mover.Set) error {
	if set == nil {
		return errors.New("client: AddSet needs a set")
	}
	if !slices.ContainsFunc(c.options.Sets, func(had *mover.Set) bool { return had.Digest() == set.Digest() }) {
		c.options.Sets = append(c.options.Sets, set)
	}
	if c.link != nil {
		if model, ok := c.link.model.(interface{ AddSet(*mover.Set) error }); ok {
			return model.AddSet(set)
		}
	}
	return nil
}

// Reconnect drops the connection and makes another, as when the device has changed networks.
func (c *Client) Reconnect() {
	if c.link != nil {
		c.drop(errors.New("the client is connecting again"))
	}
}

// Close leaves the match for good. It waits, for a second at most, until the server has been told. While it is
// away it cannot tell the server, which keeps the character until its own ReconnectWindow is over.
func (c *Client) Close() {
	c.err = cmp.Or(c.err, transport.ErrClosedForGood)
	if l := c.link; l != nil {
		c.link = nil
		_ = l.messages.Update(time.Since(c.start)+time.Second, 0) // a last try at what is queued
		l.conn.CloseForGood("the player left")
		<-l.conn.Done()
	} else if c.dialed != nil {
		c.stopDial()
		if result := <-c.dialed; result.conn != nil {
			result.conn.Close("")
		}
		c.dialed = nil
	}
}

// model is the client of either network model.
type model interface {
	Prediction
	Receive(now time.Duration, packet []byte)
	Update(now time.Duration) error
}

// link is one connection, with all that ends when it does.
type link struct {
	conn     *transport.Conn
	model    model
	messages *messages.Channel
	unread   [][]byte // packets of messages, which wait until it has joined
	joined   bool
}

// maxUnread is how many such packets are kept. What is reliable comes again.
const maxUnread = 256

func (c *Client) newLink(conn *transport.Conn) (l *link, err error) {
	o := c.options
	l = &link{conn: conn, messages: messages.New(conn.Send, messages.Options{OnMessage: func(message []byte) {
		if o.OnMessage != nil && c.link == l {
			o.OnMessage(message)
		}
	}})}
	if o.Rollback.Sets, o.SavedMoves.Sets = o.Sets, o.Sets; c.remote.SavedMoves {
		l.model, err = savedmoves.NewClient(o.Level, conn.Send, o.SavedMoves)
	} else {
		l.model, err = rollback.NewClient(o.Level, conn.Send, o.Rollback)
	}
	return l, err
}

func (l *link) updateModel(start time.Time) error {
	lost := l.conn.Deliver(start, func(now time.Duration, packet []byte) {
		if !messages.Owns(packet) {
			l.model.Receive(now, packet)
		} else if len(l.unread) < maxUnread {
			l.unread = append(l.unread, packet)
		}
	})
	err := l.model.Update(time.Since(start))
	if isMismatch(err) { // it has the whole reason
		return err
	}
	return cmp.Or(lost, err)
}

func (l *link) updateMessages(start time.Time) error {
	now := time.Since(start)
	if l.joined {
		for _, packet := range l.unread {
			l.messages.Receive(now, packet)
		}
		l.unread = nil
	}
	return l.messages.Update(now, l.model.Stats().RoundTrip)
}

func isMismatch(err error) bool {
	return errors.Is(err, rollback.ErrRefused) || errors.Is(err, savedmoves.ErrRefused)
}
