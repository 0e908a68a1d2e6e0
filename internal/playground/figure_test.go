package playground

import "testing"

func TestTheFigureTakesItsStanceFromWhatTheCharacterDoes(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.goToPlace("strafing_run")
	if f := p.play(8, controls{Stick: ahead}).Player.Figure; f.Lean[0] < 0.1 || f.Phase == 0 || f.Air > 0.1 {
		t.Errorf("setting off, it is %+v", f)
	}
	p.play(60, controls{})
	if f := p.play(20, controls{Held: []string{"crouch"}}).Player.Figure; f.Crouch < 0.99 || f.Height != 176 {
		t.Errorf("crouching, it is %+v", f)
	}
	p.play(5, controls{})
	p.setLink(100, 0, 0)
	if f := p.play(20, controls{Held: []string{"jump"}}); f.Player.Figure.Air < 0.9 || f.Ghost.Figure.Air < 0.9 {
		t.Errorf("jumping behind a network, it is %+v and the ghost %+v", f.Player.Figure, f.Ghost.Figure)
	}
	p.goToPlace("pool")
	swum := 0.0
	for range 150 {
		swum = max(swum, p.play(1, controls{Stick: ahead, Yaw: p.input.Yaw}).Player.Figure.Swim)
	}
	if swum < 0.99 {
		t.Errorf("in the pool, its weight of swimming is %g", swum)
	}
	if f := newHarness(t, hero(t, "extends: ball")).play(1, controls{}).Player.Figure; f != nil {
		t.Errorf("a ball has the figure %+v", f)
	}
}
