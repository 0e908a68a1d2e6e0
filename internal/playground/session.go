package playground

import (
	"context"
	"time"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/settings"
)

const (
	// maxCatchUp is how far behind the clock the session makes up for.
	maxCatchUp = 250 * time.Millisecond
	// maxUndrawn is how many ticks are played ahead of the page. Play thus waits for a
	// hidden tab, and a slow one never has a growing backlog.
	maxUndrawn = tickRate / 2
	// killDepth, in cm, is how far outside the level a fall ends in a restart.
	killDepth = 3000
)

// session is one designer's play. Only its own goroutine touches it; others post to it.
type session struct {
	options Options
	posts   chan func()
	assets
	remote    *remote // nil unless a server has been joined
	match     *match
	history   history
	sliders   sliders
	take      take
	before    *comparison // nil until an edit has changed a take
	viewer    *viewer
	input     inputState
	camera    camera
	network   linkSettings
	counts    linkCounts
	place     int
	paused    bool
	idling    bool // it paused by itself
	timeScale float64
	played    int64 // counts the ticks that were shown, new or recorded
	drawn     int64 // that count, as of the page's last picture
	unsent    bool  // the page has yet to hear of a change
}

func newSession(options Options, c assets, r *remote) (*session, error) {
	s := &session{options: options, posts: make(chan func()), assets: c, sliders: sliders{written: c.set}, remote: r, timeScale: 1}
	if err := s.goTo(0); err != nil || r == nil {
		return s, err
	}
	return s, s.match.useRemote(c, r)
}

// post has the session do something between ticks, unless it has ended.
func (s *session) post(ctx context.Context, do func()) bool {
	select {
	case s.posts <- do:
		return true
	case <-ctx.Done():
		return false
	}
}

// run plays until the context ends, or the connection to a server does.
func (s *session) run(ctx context.Context, changes <-chan assets) error {
	due, timer := time.Now(), time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case do := <-s.posts:
			do()
		case c := <-changes:
			s.applyReload(c)
		case now := <-timer.C:
			period, err := s.update(due)
			if err != nil {
				return err
			}
			if due = due.Add(period); now.Sub(due) > maxCatchUp {
				due = now
			}
			timer.Reset(time.Until(due))
		}
	}
}

// update does what is due, and returns how long it is until the next.
func (s *session) update(due time.Time) (period time.Duration, err error) {
	period = time.Second / tickRate
	playing := s.viewer != nil && !s.paused && s.played-s.drawn < maxUndrawn
	if s.remote != nil {
		err = s.updateRemote(due, playing)
	}
	if playing && err == nil {
		s.notifyError(s.advance())
		s.played++
		period = time.Duration(float64(period) / s.timeScale)
	}
	s.publish()
	return period, err
}

// tick plays on from the record that is shown.
func (s *session) tick() error {
	if err := s.rewind(); err != nil {
		return err
	}
	played := s.input.played()
	seen, err := s.match.step(s.assets, &s.input, s.network)
	s.input.forgetPresses()
	if err != nil {
		s.paused, s.unsent = true, true
		return err
	}
	s.counts.addTo(seen.traffic, s.match.link)
	now := s.match.capture(s.assets, seen, &s.history.now().frame, played)
	s.match.predict(seen, &now.frame.Debug)
	if s.history.add(now); played.pushed() || len(now.commands) > 0 {
		s.releaseTake()
	}
	s.unsent = true
	if s.remote == nil && s.isOutOfWorld(seen.State()) {
		s.notify("Fell out of the level")
		return s.goTo(s.place)
	}
	return nil
}

// isOutOfWorld reports whether a character is far under everything.
func (s *session) isOutOfWorld(state *mover.State) bool {
	bounds := s.scene.bounds
	return state.Position().Sub(bounds.Center()).Dot(state.Up()) < -bounds.Size().Dot(state.Up().Abs())/2-killDepth
}

// rewind makes the match that of the record that is shown, and forgets what followed.
func (s *session) rewind() error {
	if s.remote != nil {
		s.history.seek(float64(s.history.newest())) // the server has gone on
	}
	if s.take.looping = false; !s.history.inPast() {
		return nil
	}
	m, err := resumeMatch(s.assets, s.history.now())
	if err == nil {
		s.match, s.history.records, s.unsent = m, s.history.records[:s.history.cursor+1], true
	}
	return err
}

func (s *session) goTo(place int) error {
	spawn := s.level.Places[place].Spawn
	// A place suits a capsule of the usual height. Its feet are what is meant.
	spawn.Position[2] += spawnHeight(s.set.Set) - settings.Default().CapsuleHalfHeight
	s.place, s.input.Yaw = place, spawn.Yaw
	s.viewer.send(message{Spawned: &spawnInfo{place, spawn.Yaw}})
	return s.restart(spawn)
}

func (s *session) restart(spawn mover.Spawn) error {
	restarts := int64(0)
	if s.match != nil {
		restarts = s.match.restarts + 1
	}
	m, first, err := startMatch(s.assets, spawn, restarts)
	if err != nil {
		return err
	}
	s.publish()
	s.history.add(first)
	s.match, s.take, s.unsent = m, take{}, true
	s.publish()
	return nil
}
