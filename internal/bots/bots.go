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

	"github.com/footwork-go/footwork/backends/rollback"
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
	mostBots = 10_000
	// frame is how often a bot updates, as a player's screen might.
	frame = time.Second / 60
	// joinGap keeps within the rate at which a server lets clients in.
	joinGap = 10 * time.Millisecond
)

func (j *Job) check() error {
	switch {
	case j.Count < 1 || j.Count > mostBots:
		return fmt.Errorf("--count is %d; it must be from 1 to %d", j.Count, mostBots)
	case j.Duration < 0:
		return fmt.Errorf("--duration is %s; it must not be negative", j.Duration)
	}
	return nil
}

// Do plays until the time is up or the context ends. An error means that not every bot
// could join; those that are dropped later are in the report.
func (j *Job) Do(ctx context.Context, loader defs.Loader) (*Report, error) {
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

	playing, stop := context.WithCancel(ctx)
	var all sync.WaitGroup
	defer all.Wait()
	defer stop()
	crowd := make([]*bot, j.Count)
	measuring := make(chan struct{})
	for i := range crowd {
		if crowd[i], err = j.newBot(design.Set, level, i); err != nil {
			return nil, fmt.Errorf("bot %d: %w", i+1, err)
		}
		all.Go(func() {
			conn, err := remote.Dial(playing, transport.Kind(j.Transport))
			if err != nil {
				crowd[i].joined <- err
				return
			}
			crowd[i].play(playing, conn, measuring)
		})
		select {
		case <-time.After(joinGap):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	for i, b := range crowd {
		if err := <-b.joined; err != nil {
			return nil, fmt.Errorf("bot %d: %w", i+1, err)
		}
	}
	close(measuring)
	if j.Duration > 0 {
		defer time.AfterFunc(j.Duration, stop).Stop()
	}
	all.Wait()
	return newReport(j, design.Set.Name(), level.Name, crowd), nil
}

// bot is one client, on a goroutine of its own.
type bot struct {
	conn   *transport.Conn
	client *rollback.Client
	hands  *hands
	start  time.Time
	joined chan error // has one value: nil once there is a character

	first, last sample // of the part that is measured
	frames      int64
	seen        int64 // others in view, summed over the frames
	dropped     error
}

type sample struct {
	rollback.ClientStats
	at time.Time
}

func (j *Job) newBot(set *mover.Set, level *defs.Level, index int) (b *bot, err error) {
	b = &bot{hands: newHands(set, j.Seed, index), joined: make(chan error, 1)}
	b.client, err = rollback.NewClient(level.NewWorld(), func(packet []byte) { b.conn.Send(packet) }, rollback.ClientOptions{
		Sets:       []*mover.Set{set},
		BeforeTick: func(int64) { b.hands.steer(b.client.Player(), time.Since(b.start)) },
	})
	return b, err
}

func (b *bot) play(ctx context.Context, conn *transport.Conn, measuring <-chan struct{}) {
	b.conn, b.start = conn, time.Now()
	tellJoined := func(err error) {
		select {
		case b.joined <- err:
		default:
		}
	}
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for ctx.Err() == nil && b.dropped == nil {
		select {
		case <-measuring:
			measuring, b.first, b.frames, b.seen = nil, b.sample(), 0, 0
		case <-frames.C:
			if b.dropped = b.update(); b.client.Player() != nil {
				tellJoined(nil)
			}
		}
	}
	tellJoined(cmp.Or(b.dropped, errors.New("it was interrupted before it had joined")))
	if b.last = b.sample(); b.first.at.IsZero() {
		b.first = b.last
	}
	b.client.Close()
	b.conn.Close("")
	<-b.conn.Done()
}

func (b *bot) update() error {
	lost := b.conn.Deliver(b.start, b.client.Receive)
	err := b.client.Update(time.Since(b.start))
	b.frames, b.seen = b.frames+1, b.seen+int64(len(b.client.Others()))
	return cmp.Or(err, lost)
}

func (b *bot) sample() sample { return sample{b.client.Stats(), time.Now()} }
