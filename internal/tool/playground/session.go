package playground

import (
	"context"
	"slices"
	"time"

	"github.com/coder/websocket"

	"github.com/footwork-go/footwork/mover"
)

const (
	// mostCatchUp is how far behind the clock the session makes up for.
	mostCatchUp = 250 * time.Millisecond
	// abyss, in cm, is how far outside the level a fall ends in a restart.
	abyss = 3000
)

// session is one designer's play. Only its own goroutine touches it; others post to it.
type session struct {
	options Options
	posts   chan func()
	content
	match   *match
	history history
	viewer  *viewer
	hands   hands
	camera  camera
	network linkSettings
	place   int
	paused  bool
	pace    float64
	unsent  bool // the page has yet to hear of a change
}

func newSession(options Options, c content) (*session, error) {
	s := &session{options: options, posts: make(chan func()), content: c, pace: 1}
	return s, s.goTo(0)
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

func (s *session) run(ctx context.Context, changes <-chan content) {
	due, alarm := time.Now(), time.NewTimer(0)
	defer alarm.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case do := <-s.posts:
			do()
		case c := <-changes:
			s.adopt(c)
		case now := <-alarm.C:
			period := time.Second / tickRate
			if s.viewer != nil && !s.paused {
				s.report(s.tick())
				period = time.Duration(float64(period) / s.pace)
			}
			s.publish()
			if due = due.Add(period); now.Sub(due) > mostCatchUp {
				due = now
			}
			alarm.Reset(time.Until(due))
		}
	}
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
	if s.lost(seen.State()) {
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
	spawn.Position[2] += s.set.Set.Settings().CapsuleHalfHeight - mover.DefaultSettings().CapsuleHalfHeight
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

// admit gives the session to a page, and tells it all that it needs.
func (s *session) admit(v *viewer) {
	s.viewer.replace()
	s.viewer, s.hands = v, hands{controls: controls{Yaw: s.hands.Yaw}}
	s.sendScene()
	s.sendSet()
	past := each(s.history.moments, func(m *moment) sample { return m.frame.Sample })
	v.send(message{Past: past, Frame: &s.history.now().frame, Status: s.status(), Arrived: &arrival{s.place, s.hands.Yaw}})
}

func (s *session) dismiss(v *viewer) {
	if s.viewer == v {
		s.viewer = nil
	}
}

func (s *session) sendScene() {
	s.viewer.send(message{Scene: s.scene})
	s.viewer.write(websocket.MessageBinary, s.scene.corners)
}

func (s *session) sendSet() {
	info, problem := describeSet(s.set), &complaint{}
	info.Versus = s.versus.Set.Name()
	if s.problem != nil {
		problem = &complaint{"Not applied. The last good version plays on.", s.problem.Error()}
	}
	s.viewer.send(message{Set: info, Problem: problem})
}

func (s *session) publish() {
	if s.unsent {
		s.viewer.send(message{Frame: &s.history.now().frame, Status: s.status()})
		s.unsent = false
	}
}

func (s *session) status() *status {
	boom := s.camera.boom(s.match.player.sim.World(), s.history.now(), s.hands.controls)
	return &status{s.history.oldest(), s.history.newest(), s.paused, s.pace, boom, s.camera.signs(s.scene.Places), s.network}
}

func (s *session) notify(text string) { s.viewer.send(message{Notice: text}) }

func (s *session) report(err error) {
	if err != nil {
		s.notify(err.Error())
	}
}
