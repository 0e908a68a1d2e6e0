package playground

import "github.com/coder/websocket"

// admit gives the session to a page, and tells it all that it needs.
func (s *session) admit(v *viewer) {
	s.viewer.replace()
	s.viewer, s.undrawn, s.hands = v, 0, hands{controls: controls{Yaw: s.hands.Yaw}}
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
	info.Versus, info.Remote = s.versus.Set.Name(), s.remote != nil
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
