package playground

import (
	"context"
	"slices"
	"time"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/settings"
)

const (
	// mostCatchUp is how far behind the clock the session makes up for.
	mostCatchUp = 250 * time.Millisecond
	// mostUndrawn is how many ticks are played ahead of the page. Play thus waits for a
	// hidden tab, and a slow one never has a growing backlog.
	mostUndrawn = tickRate / 2
	// abyss, in cm, is how far outside the level a fall ends in a restart.
	abyss = 3000
)

// session is one designer's play. Only its own goroutine touches it; others post to it.
type session struct {
	options Options
	posts   chan func()
	content
	remote  *remote // nil unless a server has been joined
	match   *match
	history history
	viewer  *viewer
	hands   hands
	camera  camera
	network linkSettings
	place   int
	paused  bool
	pace    float64
	undrawn int  // ticks since the page last drew
	unsent  bool // the page has yet to hear of a change
}

func newSession(options Options, c content, r *remote) (*session, error) {
	s := &session{options: options, posts: make(chan func()), content: c, remote: r, pace: 1}
	if err := s.goTo(0); err != nil || r == nil {
		return s, err
	}
	return s, s.match.follow(c, r)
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
func (s *session) run(ctx context.Context, changes <-chan content) error {
	due, alarm := time.Now(), time.NewTimer(0)
	defer alarm.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case do := <-s.posts:
			do()
		case c := <-changes:
			s.adopt(c)
		case now := <-alarm.C:
			period, err := s.beat(due)
			if err != nil {
				return err
			}
			if due = due.Add(period); now.Sub(due) > mostCatchUp {
				due = now
			}
			alarm.Reset(time.Until(due))
		}
	}
}

// beat does what is due, and returns how long it is until the next.
func (s *session) beat(due time.Time) (period time.Duration, err error) {
	period = time.Second / tickRate
	playing := s.viewer != nil && !s.paused && s.undrawn < mostUndrawn
	if s.remote != nil {
		err = s.keepUp(due, playing)
	}
	if playing && err == nil {
		s.report(s.tick())
		s.undrawn++
		period = time.Duration(float64(period) / s.pace)
	}
	s.publish()
	return period, err
}

// tick plays on from the moment that is shown.
func (s *session) tick() error {
	if err := s.rewind(); err != nil {
		return err
	}
	seen, err := s.match.step(s.content, &s.hands, s.network)
	s.hands.pressed = nil
	if err != nil {
		s.paused, s.unsent = true, true
		return err
	}
	s.history.add(s.match.capture(s.content, seen, s.history.now().frame.Stepped))
	s.unsent = true
	if s.remote == nil && s.lost(seen.State()) {
		s.notify("Fell out of the level")
		return s.goTo(s.place)
	}
	return nil
}

// lost reports whether a character is far under everything.
func (s *session) lost(state *mover.State) bool {
	bounds := s.scene.bounds
	return state.Position().Sub(bounds.Center()).Dot(state.Up()) < -bounds.Size().Dot(state.Up().Abs())/2-abyss
}

// rewind makes the match that of the moment that is shown, and forgets what followed.
func (s *session) rewind() error {
	if s.remote != nil {
		s.history.seek(float64(s.history.newest())) // the server has gone on
	}
	if !s.history.inPast() {
		return nil
	}
	m, err := resumeMatch(s.content, s.history.now())
	if err == nil {
		s.match, s.history.moments, s.unsent = m, s.history.moments[:s.history.cursor+1], true
	}
	return err
}

func (s *session) goTo(place int) error {
	spawn := s.level.Places[place].Spawn
	// A place suits a capsule of the usual height. Its feet are what is meant.
	spawn.Position[2] += s.set.Set.Settings().CapsuleHalfHeight - settings.Default().CapsuleHalfHeight
	s.place, s.hands.Yaw = place, spawn.Yaw
	s.viewer.send(message{Arrived: &arrival{place, spawn.Yaw}})
	return s.restart(spawn)
}

func (s *session) restart(spawn mover.Spawn) error {
	leaps := int64(0)
	if s.match != nil {
		leaps = s.match.leaps + 1
	}
	m, err := startMatch(s.content, spawn, leaps)
	if err != nil {
		return err
	}
	first := m.capture(s.content, m.player.see(), 0)
	first.spawn = &spawn
	s.publish()
	s.history.add(first)
	s.match, s.unsent = m, true
	s.publish()
	return nil
}

// adopt takes files that have been loaded again. Sets are swapped in by the next tick.
func (s *session) adopt(c content) {
	old := s.content
	s.content = c
	if c.level != old.level {
		from := s.history.now().shown.Character
		s.history, s.place, s.unsent = history{}, min(s.place, len(c.level.Places)-1), false
		s.sendScene()
		s.report(s.restart(spawnAt(&from, c.set.Set)))
	}
	s.sendSet()
	if c.problem == nil {
		s.notify(appliedNotice(c))
	}
}

func appliedNotice(c content) string {
	if warnings := slices.Concat(c.set.Warnings, c.level.Warnings); len(warnings) > 0 {
		return "Applied, with a warning. " + warnings[0].String()
	}
	return "Applied"
}
