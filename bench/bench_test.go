package main

import (
	"strings"
	"testing"
)

// .ci/bench runs the parts that need Jolt or Node.
func TestEveryCrowdRunsWithNoAllocation(t *testing.T) {
	l, err := newLevel(terrain(40))
	if err != nil {
		t.Fatal(err)
	}
	o := options{Characters: 100, Ticks: 360}
	for _, kind := range crowdCases() {
		w, err := o.workloadOf("a small terrain", l, kind)
		if err != nil {
			t.Fatal(err)
		}
		r, err := footwork{}.run(w)
		if err != nil {
			t.Fatal(err)
		}
		respawns := 0
		for _, s := range r.samples[w.warmUp()*o.Characters:] {
			respawns += int(s.Flags / respawned)
		}
		if c := w.checkBehaviour(r.samples); r.allocations != 0 || respawns == 0 || c.tunnelled != 0 || c.speed < speed/2 || r.bytesEach < 1000 {
			t.Errorf("%s: %g allocations, %d respawns, %g bytes each, and %+v", kind.name, r.allocations, respawns, r.bytesEach, c)
		}
	}
}

func TestOnlyFootworksAllocationsAreCounted(t *testing.T) {
	if n := allocationsOf(func() { terrain(40) }); n != 0 {
		t.Errorf("the benchmark's own count as %g", n)
	}
	if allocationsOf(func() { _, _ = buildWorld(terrain(4)) }) == 0 {
		t.Error("building a world counts as none")
	}
}

func TestWorkThatDiffersIsRefused(t *testing.T) {
	ours := behaviour{speed: 500, grounded: 0.7}
	for want, peer := range map[string]behaviour{"speeds": {speed: 450, grounded: 0.7}, "on the ground": {speed: 500, grounded: 0.6}} {
		if err := (outcomes{{behaviour: ours}, {behaviour: ours}, {behaviour: peer}}).check("row"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("beside %+v: got %v", peer, err)
		}
	}
	if err := ours.sameWorkAs(behaviour{speed: 480, grounded: 0.73}); err != nil {
		t.Error(err)
	}
}

func TestACharacterThatGoesThroughTheGroundIsCounted(t *testing.T) {
	l, err := newLevel(terrain(4))
	if err != nil {
		t.Fatal(err)
	}
	w, err := l.crowd(capsule, 1, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	under := sample{X: float32(w.spawns[0].X), Y: float32(w.spawns[0].Y), Z: float32(l.lowest)}
	if c := w.checkBehaviour([]sample{under}); c.tunnelled != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestAMissingJoltSaysHowToInstallOne(t *testing.T) {
	if _, err := compileJolt(t.TempDir(), t.TempDir(), "crowd"); err == nil || !strings.Contains(err.Error(), "jolt-physics=5.5.0") {
		t.Errorf("got %v", err)
	}
}
