package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/footwork-go/footwork/backends/transport"
)

// retryPause is about how long it waits before each try but the first.
const retryPause = 500 * time.Millisecond

// dialer is what another goroutine needs to connect.
type dialer struct {
	remote    *transport.Remote
	kind      transport.Kind
	fetchSets bool
	fetched   int
	refusal   error
}

type dialResult struct {
	conn *transport.Conn
	sets [][]byte // the files of those that are new
	err  error
}

func (c *Client) dialer() dialer {
	return dialer{c.remote, c.options.Transport, c.options.LoadSet != nil, c.fetched, c.refusal}
}

func (d dialer) dial(ctx context.Context) (r dialResult) {
	if d.fetchSets {
		r.sets, r.err = d.remote.AddedSets(ctx, d.fetched)
	}
	if d.refusal != nil && len(r.sets) == 0 {
		return dialResult{err: d.refusal}
	}
	if r.err == nil {
		r.conn, r.err = d.remote.Dial(ctx, d.kind)
	}
	return r
}

// open starts to join the match on a new connection.
func (c *Client) open(r dialResult) error {
	if r.err != nil {
		return r.err
	}
	var l *link
	err := c.loadSets(r.sets)
	if err == nil {
		l, err = c.newLink(r.conn)
	}
	if err != nil {
		r.conn.CloseForGood("the client cannot load the match")
		return err
	}
	c.link = l
	return nil
}

func (c *Client) loadSets(files [][]byte) error {
	for _, file := range files {
		set, err := c.options.LoadSet(file)
		if err == nil {
			err = c.AddSet(set)
		}
		if err != nil {
			return fmt.Errorf("client: a set that the server has added does not load: %w", err)
		}
		c.fetched++
	}
	return nil
}

// drop ends the connection, and starts on another if that could help.
func (c *Client) drop(why error) {
	conn := c.link.conn
	c.link = nil
	if isMismatch(why) && c.options.LoadSet != nil && c.options.ReconnectWindow > 0 { // a set may have been added as it dialed
		c.refusal = why
	} else if isMismatch(why) || errors.Is(why, transport.ErrClosedForGood) || c.options.ReconnectWindow < 0 {
		c.err = why
		conn.CloseForGood(why.Error())
		return
	}
	conn.Close(why.Error())
	c.redial(why)
}

func (c *Client) redial(why error) {
	pause := retryPause/2 + rand.N(retryPause) // so that those who dropped together do not return together
	if c.droppedAt.IsZero() {
		c.droppedAt, pause = time.Now(), 0
	}
	giveUp := c.droppedAt.Add(c.options.ReconnectWindow)
	if errors.Is(why, transport.ErrNotAdmitted) || time.Until(giveUp) <= pause {
		c.err = fmt.Errorf("client: it could not connect again: %w", why)
		return
	}
	ctx, stop := context.WithDeadline(context.Background(), giveUp)
	d, dialed := c.dialer(), make(chan dialResult, 1)
	c.dialed, c.stopDial = dialed, stop
	go func() {
		defer stop()
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
		dialed <- d.dial(ctx)
	}()
}

func (c *Client) pollDial() {
	select {
	case r := <-c.dialed:
		if c.dialed = nil; c.refusal != nil && errors.Is(r.err, c.refusal) {
			c.err = r.err
		} else if r.err != nil {
			c.redial(r.err)
		} else {
			c.err, c.refusal = c.open(r), nil
		}
	default:
	}
}
