package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASmallRunPrintsEveryRow(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	o := options{
		Jolt: os.Getenv("FOOTWORK_JOLT"), Levels: filepath.Join(shared, "levels"), Only: "footwork",
		Meshes: []string{"undulating.obj"}, Shapes: []string{capsule, box}, Runs: 1, Characters: 50, Crates: 50, Ticks: 120,
	}
	want := "| undulating.obj | box | Footwork |"
	if o.Jolt != "" && !testing.Short() {
		o.Only, want = "all", "| Tumbling into a heap |"
	}
	var out strings.Builder
	if err := o.run(&out); err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("got %v and\n%s", err, &out)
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
