package playground

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func inTheYard(t *testing.T, set, place string) *harness {
	t.Helper()
	options := hero(t, set)
	options.Level = "physics_yard"
	p := newHarness(t, options)
	p.goToPlace(place)
	return p
}

func TestRewindingTakesTheBodiesBack(t *testing.T) {
	p := inTheYard(t, "extends: cmc", "stack")
	start, middle := p.history.now().frame, *p.play(70, controls{Stick: ahead})
	end := *p.play(80, controls{Stick: ahead})
	if slices.Equal(start.Platforms, middle.Platforms) || slices.Equal(middle.Platforms, end.Platforms) || len(end.Platforms) != p.level.Bodies {
		t.Fatalf("%d bodies are drawn, or the stack has not fallen", len(end.Platforms))
	}
	p.do(command{Do: "seek", Value: float64(middle.Sample.Tick)})
	if again := p.play(80, controls{Stick: ahead}); !slices.Equal(again.Platforms, end.Platforms) || again.Player.Feet != end.Player.Feet || again.Ghost.Feet != end.Ghost.Feet {
		t.Errorf("played again, it ends at %v and not %v, or the bodies differ", again.Player.Feet, end.Player.Feet)
	}
	p.do(command{Do: "save"})
	rerun(t, filepath.Join(p.options.SaveDir, "take-1.yaml"))

	p.do(command{Do: "mode", Name: "falling"})
	p.play(5, controls{})
	if err := p.save(); err == nil || !strings.Contains(err.Error(), "restart") {
		t.Errorf("saving from among bodies that have moved: %v", err)
	}
}

func TestARagdollIsDrawnAndRewound(t *testing.T) {
	p := inTheYard(t, "extends: cmc\nmodes: {ragdoll: {type: ragdoll}}\ntransitions: {fall: {to: ragdoll, when: input.mode == 'ragdoll'}, rise: {from: ragdoll, to: falling, when: input.mode != 'ragdoll'}}", "spawn")
	p.play(30, controls{Stick: ahead})
	limp := controls{Mode: "ragdoll"}
	middle, end := *p.play(20, limp), *p.play(60, limp)
	if len(end.Player.Limbs) != 11 || slices.ContainsFunc(end.Player.Limbs, func(l drawnLimb) bool { return l.Centre[2] > 60 }) {
		t.Fatalf("it lies as %v", end.Player.Limbs)
	}
	p.do(command{Do: "seek", Value: float64(middle.Sample.Tick)})
	if again := p.play(60, limp); !slices.Equal(again.Player.Limbs, end.Player.Limbs) {
		t.Errorf("played again, it lies as\n%v, and not\n%v", again.Player.Limbs, end.Player.Limbs)
	}
	if up := p.play(60, controls{}); up.Player.Limbs != nil || up.Sample.Player.Mode != "walking" {
		t.Errorf("afterwards it is %s, with %d limbs", up.Sample.Player.Mode, len(up.Player.Limbs))
	}
}

func TestBodiesAndTheRagdollAreDrawnBehindANetwork(t *testing.T) {
	p := inTheYard(t, "extends: animation_sample", "crates")
	crate := func(f *frame) float64 { return f.Platforms[0].Position[0] }
	start := crate(p.play(1, controls{}))
	p.do(command{Do: "link", Link: linkSettings{RTT: 100}})
	pushed := *p.play(120, controls{Stick: ahead})
	limp := *p.play(60, controls{Mode: "ragdoll"})
	if crate(&pushed) < start+100 || len(limp.Player.Limbs) != 11 || len(limp.Server.Limbs) != 11 || limp.Traffic.Corrections != 0 {
		t.Fatalf("the crate went from %g to %g; %d limbs; %+v", start, crate(&pushed), len(limp.Player.Limbs), limp.Traffic)
	}
	p.do(command{Do: "link"})
	if direct := p.play(60, controls{Mode: "ragdoll"}); crate(direct) < crate(&pushed) || len(direct.Player.Limbs) != 11 {
		t.Errorf("with the link off, the crate is back at %g, and there are %d limbs", crate(direct), len(direct.Player.Limbs))
	}
}
