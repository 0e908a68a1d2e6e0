package playground

import (
	"math"
	"slices"
	"testing"
)

func (p *harness) setLink(rtt, jitter, loss float64) {
	p.t.Helper()
	p.do(command{Do: "link", Link: linkSettings{RTT: rtt, Jitter: jitter, Loss: loss}})
}

func TestLatencyComesAndGoesWithNoJolt(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.goToPlace("strafing_run")
	run := controls{Stick: ahead}
	x := p.play(30, run).Player.Feet[0]
	stride := func(ticks int) (f *frame) {
		t.Helper()
		for range ticks {
			if f = p.play(1, run); math.Abs(f.Player.Feet[0]-x-10) > 10.01 || math.Abs(f.Ghost.Feet[0]-f.Player.Feet[0]) > 60 {
				t.Fatalf("tick %d: went from %g to %g at 10 cm a tick, with the ghost at %g", f.Sample.Tick, x, f.Player.Feet[0], f.Ghost.Feet[0])
			}
			x = f.Player.Feet[0]
		}
		return f
	}
	p.setLink(200, 0, 0)
	f := stride(120)
	if behind := f.Player.Feet[0] - f.Server.Feet[0]; behind < 50 || behind > 140 || f.Traffic.Corrections != 0 || math.Abs(f.Traffic.RTT-200) > 20 {
		t.Errorf("the server is %g cm behind, with %+v; want over half of 200 ms, and no correction", behind, *f.Traffic)
	}
	if f = p.play(1, controls{Stick: ahead, Held: []string{"jump"}}); !slices.Contains(f.Sample.Fired, "jump") {
		t.Errorf("a predicted jump did not fire at once: %+v", f.Sample)
	}
	x = f.Player.Feet[0]
	p.edit(p.options.Set, "extends: cmc\nsettings: {jump_z_velocity: 500}")
	if stride(60).Server == nil {
		t.Error("an edit ended the link")
	}
	if p.setLink(0, 0, 0); stride(10).Server != nil {
		t.Error("the server stays with no latency")
	}
}

func TestSavedMovesComeAndGoWithNoJolt(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc\nactions: {shove: {do: [{launch: {velocity: [0, 0, 500]}}]}}"))
	p.goToPlace("strafing_run")
	run := controls{Stick: ahead}
	f := p.play(30, run)
	for _, savedMoves := range []bool{true, false, true} {
		p.do(command{Do: "link", Link: linkSettings{RTT: 200, Loss: 5, SavedMoves: savedMoves}})
		for range 60 {
			x := f.Player.Feet[0]
			if f = p.play(1, run); math.Abs(f.Player.Feet[0]-x-10) > 10.01 {
				t.Fatalf("tick %d: went from %g to %g at 10 cm a tick", f.Sample.Tick, x, f.Player.Feet[0])
			}
		}
		if f.Traffic.SavedMoves != savedMoves || f.Traffic.Corrections != 0 || f.Server.Feet[0] > f.Player.Feet[0]-50 {
			t.Fatalf("the server is at %v and the player at %v, with %+v", f.Server.Feet, f.Player.Feet, *f.Traffic)
		}
	}
	p.do(command{Do: "trigger", Name: "shove"})
	if f = p.play(25, controls{}); f.Traffic.Corrections != 1 || f.Sample.Player.Height < 50 {
		t.Fatalf("at height %g with %+v, want a correction into the air", f.Sample.Player.Height, *f.Traffic)
	}
}

func TestACommandOnTheServerCorrectsTheClient(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.setLink(200, 0, 0)
	p.play(60, controls{})
	p.do(command{Do: "shove"})
	if f := p.play(20, controls{}); f.Traffic.Corrections == 0 || f.Sample.Player.Height < 50 {
		t.Fatalf("at height %g with %+v, want a correction into the air", f.Sample.Player.Height, *f.Traffic)
	}
	counted := p.play(60, controls{}).Traffic.Corrections
	p.edit(p.options.Set, "extends: third_person")
	if now := p.play(20, controls{}).Traffic.Corrections; now != counted {
		t.Errorf("an edit took the count of corrections from %d to %d", counted, now)
	}
}

func TestPlayOverTheWorstLinkIsSavedAsTheServerHadIt(t *testing.T) {
	p := newHarness(t, hero(t, everyInputSet))
	p.goToPlace("turntable")
	p.setLink(maxRTT, maxJitter, maxLoss)
	p.playRandomly(300)
	if result := p.saveAndRerun(); result.Ticks < 200 {
		t.Errorf("saved only %d ticks", result.Ticks)
	}
	p.do(command{Do: "step", Value: -100})
	p.playRandomly(120)
	p.saveAndRerun()
}
