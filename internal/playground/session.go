package playground

import (
	"context"
	"slices"
	"time"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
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
	viewer    *viewer
	input     inputState
	camera    camera
	network   linkSettings
	place     int
	paused    bool
	timeScale float64
	undrawn   int  // ticks since the page last drew
	unsent    bool // the page has yet to hear of a change
}

func newSession(options Options, c assets, r *remote) (*session, error) {
	s := &session{options: options, posts: make(chan func()), assets: c, remote: r, timeScale: 1}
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
	playing := s.viewer != nil && !s.paused && s.undrawn < maxUndrawn
	if s.remote != nil {
		err = s.updateRemote(due, playing)
	}
	if playing && err == nil {
		s.notifyError(s.tick())
		s.undrawn++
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
	seen, err := s.match.step(s.assets, &s.input, s.network)
	s.input.pressed = nil
	if err != nil {
		s.paused, s.unsent = true, true
		return err
	}
	s.history.add(s.match.capture(s.assets, seen, &s.history.now().frame))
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
	if !s.history.inPast() {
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
	if shape := s.set.Set.Shape(); shape.Kind != world.NoShape {
		spawn.Position[2] += shape.Half.Z - settings.Default().CapsuleHalfHeight
	}
	s.place, s.input.Yaw = place, spawn.Yaw
	s.viewer.send(message{Spawned: &spawnInfo{place, spawn.Yaw}})
	return s.restart(spawn)
}

func (s *session) restart(spawn mover.Spawn) error {
	restarts := int64(0)
	if s.match != nil {
		restarts = s.match.restarts + 1
	}
	m, err := startMatch(s.assets, spawn, restarts)
	if err != nil {
		return err
	}
	first := m.capture(s.assets, m.player.view(), nil)
	first.spawn = &spawn
	s.publish()
	s.history.add(first)
	s.match, s.unsent = m, true
	s.publish()
	return nil
}

// applyReload takes files that have been loaded again. Sets are swapped in by the next tick.
func (s *session) applyReload(c assets) {
	old := s.assets
	s.assets = c
	if c.level != old.level {
		from := s.history.now().shown.Character
		s.history, s.place, s.unsent = history{}, min(s.place, len(c.level.Places)-1), false
		s.sendScene()
		s.notifyError(s.restart(spawnAt(&from, c.set.Set)))
	}
	s.sendSet()
	if c.problem == nil {
		s.notify(appliedNotice(c))
	}
}

func appliedNotice(c assets) string {
	if warnings := slices.Concat(c.set.Warnings, c.level.Warnings); len(warnings) > 0 {
		return "Applied, with a warning. " + warnings[0].String()
	}
	return "Applied"
}
