package layered_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestRootMotionFromAClipTravelsItsLength(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED does not name the folder of public files")
	}
	clips, err := os.ReadFile(filepath.Join(shared, "gltf", "derived", "root-motion-clips.glb"))
	playtest.Must(t, err)
	set, err := playtest.Loader("clips.glb", string(clips), "hero.yaml", `
version: 1
extends: cmc
actions:
  roll: {do: [{layer: {type: root_motion, path: {file: clips.glb, clip: Roll_RM}}}]}`).LoadSet("hero.yaml")
	playtest.Must(t, err)
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		scene := movertest.Start(t, set, hz, playtest.Standing, movertest.Floor())
		playtest.Must(t, scene.Trigger("roll", nil))
		playtest.Near(t, "after 0.5 s, the position", scene.Wait(0.5).Position(), geom.V(287.97, 0, height), 0.01)
		playtest.Near(t, "at the end, the position", scene.Wait(2).Position(), geom.V(499.14, 0, height), 0.01)
		t.Logf("it travels %.3f cm", scene.Position().X())
	})
}

func TestRootMotionNeedsTwoKeys(t *testing.T) {
	for _, path := range []anim.Path{nil, {}, {{}}} {
		b := mover.NewBuilder("hero")
		b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
		b.Move(&layered.RootMotion{Path: path})
		if _, err := b.Build(); !strings.Contains(fmt.Sprint(err), "path") {
			t.Errorf("with the path %#v: %v", path, err)
		}
	}
}

func TestRootMotionFromKeys(t *testing.T) {
	const corner = "{face: {yaw: 90}}, {layer: {type: root_motion, finish: set, path: [{at: 0}, {at: 0.41, offset: [200, 0, 50], yaw: 30}, {at: 1, offset: [200, 100, 50], yaw: 90}], "
	for params, want := range map[string]struct {
		at  geom.Vec3
		yaw float64
	}{
		"rate: 1":                              {geom.V(-100, 200, height), 180},
		"rate: 3":                              {geom.V(-100, 200, height), 180},
		"scale: 2":                             {geom.V(-200, 400, height), 180},
		"rate: {live: 'time < 0.3 ? 2 : 0.5'}": {geom.V(-100, 200, height), 180},
		"duration: 0.41":                       {geom.V(0, 200, height), 120},
		"start_at: 0.41":                       {geom.V(-86.603, 50, height), 150},
		"mix: override_velocity, preferred_mode: flying": {geom.V(-100, 200, height+50), 180},
	} {
		playtest.AtRates(t, func(t *testing.T, hz float64) {
			s := playtest.Do(t, hz, corner+params+"}}").Wait(2)
			playtest.Near(t, params, s.Position(), want.at, 0.01)
			playtest.About(t, params+": the error in yaw", geom.WrapDegrees(s.Yaw()-want.yaw), 0, 1e-4)
		})
	}
}
