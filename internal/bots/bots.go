// Package bots loads a server with clients that predict as players' do, and reports what
// they saw.
package bots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Job is a load. Its fields are the command's flags.
type Job struct {
	Address   string        `arg:"" optional:"" default:"127.0.0.1:7777" help:"The server, as HOST:PORT or a URL. Default: ${default}."`
	Token     string        `env:"FOOTWORK_TOKEN" help:"The server's join token."`
	Count     int           `short:"n" default:"16" placeholder:"N" help:"How many bots. Default: ${default}."`
	Duration  time.Duration `default:"10s" placeholder:"TIME" help:"How long to play once all have joined, or 0 for until interrupted. Default: ${default}."`
	Transport string        `default:"webtransport" enum:"webtransport,websocket" placeholder:"NAME" help:"webtransport or websocket. Default: ${default}."`
	Seed      uint64        `default:"1" placeholder:"N" help:"Chooses what the bots press."`
}

const (
	maxBots = 10_000
	// frameTime is how often a bot updates, as a player's screen might.
	frameTime = time.Second / 60
	// joinInterval keeps within the rate at which a server lets clients in.
	joinInterval = 10 * time.Millisecond
)

func (j *Job) check() error {
	switch {
	case j.Count < 1 || j.Count > maxBots:
		return fmt.Errorf("--count is %d; it must be from 1 to %d", j.Count, maxBots)
	case j.Duration < 0:
		return fmt.Errorf("--duration is %s; it must not be negative", j.Duration)
	}
	return nil
}

// Session is bots that have joined a server, and are playing.
type Session struct {
	job        *Job
	set, level string
	bots       []*bot
	stop       context.CancelFunc
	playing    sync.WaitGroup
}

// Start returns when every bot has a character and is being measured. An error means that
// not all could join. [Session.Wait] must follow.
func (j *Job) Start(ctx context.Context, loader defs.Loader) (*Session, error) {
	if err := j.check(); err != nil {
		return nil, err
	}
	remote, err := transport.Find(ctx, j.Address, j.Token)
	if err != nil {
		return nil, err
	}
	design, badSet := loader.UnbundleDesign(remote.Set)
	level, badLevel := defs.UnbundleLevel(remote.Level)
	if err := cmp.Or(badSet, badLevel); err != nil {
		return nil, fmt.Errorf("the server's files do not load here:\n%w", err)
	}

	s := &Session{job: j, set: design.Set.Name(), level: level.Name}
	ctx, s.stop = context.WithCancel(ctx)
	if err := s.join(ctx, remote, design.Set, level); err != nil {
		s.stop()
		s.playing.Wait()
		return nil, err
	}
	return s, nil
}

func (s *Session) join(ctx context.Context, remote *transport.Remote, set *mover.Set, level *defs.Level) error {
	for i := range s.job.Count {
		b, err := s.job.newBot(set, level, i, remote.SavedMoves)
		if err != nil {
			return fmt.Errorf("bot %d: %w", i+1, err)
		}
		s.bots = append(s.bots, b)
		s.playing.Go(func() { b.play(ctx, remote, transport.Kind(s.job.Transport)) })
		select {
		case <-time.After(joinInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for i, b := range s.bots {
		if err := <-b.joined; err != nil {
			return fmt.Errorf("bot %d: %w", i+1, err)
		}
	}
	for _, b := range s.bots {
		select {
		case b.measure <- struct{}{}:
		case <-b.conn.Done():
		}
	}
	return nil
}

// Wait plays until the time is up, the context ends or every bot has been dropped.
func (s *Session) Wait() *Report {
	defer s.stop()
	if s.job.Duration > 0 {
		defer time.AfterFunc(s.job.Duration, s.stop).Stop()
	}
	s.playing.Wait()
	return s.report()
}

// bot is one client, on a goroutine of its own.
type bot struct {
	conn     *transport.Conn
	client   client
	messages *messages.Channel // a game's, which are acknowledged and not read
	input    *botInput
	start    time.Time
	joined   chan error    // has one value: nil once there is a character
	measure  chan struct{} // starts the part that is measured

	first, last sample // of the part that is measured
	frames      int64
	seen        int64 // others in view, summed over the frames
	dropped     error
}

// client is that of either network model.
type client interface {
	rollback.Prediction
	Receive(now time.Duration, packet []byte)
	Update(now time.Duration) error
	Close()
}

type sample struct {
	rollback.ClientStats
	at time.Time
}

func (j *Job) newBot(set *mover.Set, level *defs.Level, index int, savedMoves bool) (b *bot, err error) {
	b = &bot{input: newBotInput(set, j.Seed, index), joined: make(chan error, 1), measure: make(chan struct{})}
	sets, send := []*mover.Set{set}, func(packet []byte) { b.conn.Send(packet) }
	b.messages = messages.New(send, messages.Options{})
	steer := func() { b.input.steer(b.client.Player(), time.Since(b.start)) }
	if savedMoves {
		b.client, err = savedmoves.NewClient(level.NewWorld(), send, savedmoves.ClientOptions{Sets: sets, BeforeMove: func(mover.Time) { steer() }})
	} else {
		b.client, err = rollback.NewClient(level.NewWorld(), send, rollback.ClientOptions{Sets: sets, BeforeTick: func(int64) { steer() }})
	}
	return b, err
}

func (b *bot) play(ctx context.Context, remote *transport.Remote, kind transport.Kind) {
	conn, err := remote.Dial(ctx, kind)
	if err != nil {
		b.joined <- err
		return
	}
	b.conn, b.start = conn, time.Now()
	reportJoined := func(err error) {
		select {
		case b.joined <- err:
		default:
		}
	}
	frames := time.NewTicker(frameTime)
	defer frames.Stop()
	for ctx.Err() == nil && b.dropped == nil {
		select {
		case <-b.measure:
			b.first, b.frames, b.seen = b.sample(), 0, 0
		case <-frames.C:
			if b.dropped = b.update(); b.client.Player() != nil {
				reportJoined(nil)
			}
		}
	}
	reportJoined(cmp.Or(b.dropped, errors.New("it was interrupted before it had joined")))
	if b.last = b.sample(); b.first.at.IsZero() {
		b.first = b.last
	}
	b.client.Close()
	b.conn.Close("")
	<-b.conn.Done()
}

func (b *bot) update() error {
	lost := b.conn.Deliver(b.start, func(now time.Duration, packet []byte) {
		if messages.Owns(packet) {
			b.messages.Receive(now, packet)
		} else {
			b.client.Receive(now, packet)
		}
	})
	now := time.Since(b.start)
	err := cmp.Or(b.client.Update(now), b.messages.Update(now, 0))
	b.frames, b.seen = b.frames+1, b.seen+int64(len(b.client.Others()))
	return cmp.Or(err, lost)
}

func (b *bot) sample() sample { return sample{b.client.Stats(), time.Now()} }
