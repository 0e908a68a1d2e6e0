package playground

import "github.com/coder/websocket"

// attachViewer gives the session to a page, and tells it all that it needs.
func (s *session) attachViewer(v *viewer) {
	s.viewer.replace()
	s.viewer, s.drawn, s.input = v, s.played, inputState{controls: controls{Yaw: s.input.Yaw}}
	s.sendScene()
	s.sendSet()
	v.send(message{History: mapSlice(s.history.records, sampleOf), Before: s.before.info(), Frame: s.frame(), Status: s.status(), Spawned: &spawnInfo{s.place, s.input.Yaw}})
}

func (s *session) detachViewer(v *viewer) {
	if s.viewer == v {
		s.viewer = nil
	}
}

func (s *session) sendScene() {
	s.viewer.send(message{Scene: s.scene})
	s.viewer.write(websocket.MessageBinary, s.scene.vertices)
}

func (s *session) sendSet() {
	info, problem := describeSet(s.set), &problemInfo{}
	info.Versus, info.Remote = s.versus.Set.Name(), s.remote != nil
	if s.problem != nil {
		problem = &problemInfo{"Not applied. The last good version plays on.", s.problem.Error()}
	}
	m := message{Set: info, Problem: problem}
	if s.remote == nil {
		m.Numbers = s.sliders.info()
	}
	s.viewer.send(m)
}

func (s *session) publish() {
	if s.unsent {
		s.viewer.send(message{Frame: s.frame(), Status: s.status()})
		s.unsent = false
	}
}

func (s *session) frame() *frame {
	f := s.history.now().frame
	f.Before = s.before.at(f.Sample.Tick)
	return &f
}

func (s *session) status() *status {
	boom := s.camera.boom(s.scene.walls, s.history.now(), s.input.controls)
	from, to := s.takeRange()
	return &status{s.history.oldest(), s.history.newest(), s.played, s.paused, s.timeScale, boom, s.camera.signs(s.scene.Places), s.network, takeInfo{from, to, s.take.looping}}
}

func (s *session) notify(text string) { s.viewer.send(message{Notice: text}) }

func (s *session) notifyError(err error) {
	if err != nil {
		s.notify(err.Error())
	}
}
