package playground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// joinTime is how long a server may take to give the player a character.
const joinTime = 20 * time.Second

var errServerDecides = errors.New("the server decides that; start without --connect to try it")

// remote is the player as a client of footwork serve. Its clock never pauses.
type remote struct {
	client
	conn     *transport.Conn
	messages *messages.Channel // a game's, which are acknowledged and not read
	rules    *ruleLog
	start    time.Time
}

// join connects to a server, and fills in the set and the level that it plays.
func join(ctx context.Context, options Options, into *assets) (*remote, error) {
	server, err := transport.Find(ctx, options.Connect, options.Token)
	if err != nil {
		return nil, err
	}
	design, badSet := options.Loader.UnbundleDesign(server.Set)
	level, badLevel := defs.UnbundleLevel(server.Level)
	if err := errors.Join(badSet, badLevel); err != nil {
		return nil, fmt.Errorf("the server's files do not load here:\n%w", err)
	}
	into.set, into.level, into.scene = design, level, newScene(level)
	r := &remote{rules: newRuleLog(), start: time.Now()}
	if r.conn, err = server.Dial(ctx, transport.WebSocket); err != nil {
		return nil, err
	}
	r.messages = messages.New(r.conn.Send, messages.Options{})
	if server.SavedMoves {
		r.prediction, err = savedmoves.NewClient(level.NewWorld(), r.conn.Send, r.movesOptions(design.Set, r.rules))
	} else {
		r.prediction, err = rollback.NewClient(level.NewWorld(), r.conn.Send, r.options(design.Set, r.rules))
	}
	for err == nil && r.Player() == nil {
		time.Sleep(time.Second / tickRate)
		if err = cmp.Or(ctx.Err(), r.update(time.Now())); time.Since(r.start) > joinTime {
			err = errors.New("the server gave no character to play")
		}
	}
	if err != nil {
		r.conn.Close("")
		return nil, err
	}
	return r, nil
}

// update takes what has arrived. It is given the time at which a tick was due, and not
// that at which it runs, so that the poses that it leads to are evenly spaced.
func (r *remote) update(due time.Time) error {
	now := due.Sub(r.start)
	broken := r.conn.Deliver(r.start, func(_ time.Duration, packet []byte) {
		if messages.Owns(packet) {
			r.messages.Receive(now, packet)
		} else {
			r.Receive(now, packet)
		}
	})
	return cmp.Or(r.Update(now), r.messages.Update(now, 0), broken)
}

// leave tells the server, and waits until that has been sent.
func (r *remote) leave() {
	if r != nil {
		r.Close()
		r.conn.Close("")
		<-r.conn.Done()
	}
}

// updateRemote runs the client for a tick. Unless it is being played, its character stands still.
func (s *session) updateRemote(due time.Time, playing bool) error {
	r, in := s.remote, mover.Input{Yaw: s.input.Yaw}
	if playing {
		in = s.input.toInput(r.Player(), s.set.Set)
	} else {
		r.events = nil
	}
	r.setInput(in)
	if err := r.update(due); err != nil || r.Player() == nil {
		return fmt.Errorf("%s: %w", s.options.Connect, cmp.Or(err, errors.New("the server has taken the character away")))
	}
	return nil
}
