package playground

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

func TestEachShapeStartsOnTheFloorAndIsDrawnAtItsSize(t *testing.T) {
	for set, want := range map[string]drawnCharacter{
		"extends: cmc":   {Shape: "capsule", Half: vec{34, 34, 88}, Centre: vec{-300, 0, 90.15}},
		"extends: horse": {Shape: "box", Half: vec{110, 40, 80}, Centre: vec{-300, 0, 82.15}},
		"extends: cmc\nshape: {cylinder: {radius: 50, height: 400}}": {Shape: "cylinder", Half: vec{50, 50, 200}, Centre: vec{-300, 0, 202.15}},
		"extends: spectator": {Shape: "box", Half: vecOf(markerHalf), Centre: vec{-300, 0, 90.15}},
	} {
		if got := newHarness(t, hero(t, set)).play(1, controls{}).Player; got.Shape != want.Shape || got.Half != want.Half || got.Centre != want.Centre {
			t.Errorf("%s is drawn as %+v, want %+v", set, got, want)
		}
	}
}

func TestTheViewFollowsASpiderOntoTheCeilingSmoothly(t *testing.T) {
	options := hero(t, "extends: spider")
	options.Level = write(t, filepath.Join(t.TempDir(), "room.yaml"), `
places: {start: [0, 0, 90.15]}
pieces:
  - box: {min: [-2000, -500, -50], max: [200, 500, 0]}
  - box: {min: [200, -500, 0], max: [250, 500, 300]}
  - box: {min: [-2000, -500, 300], max: [200, 500, 350]}`)
	p, view := newHarness(t, options), geom.Identity()
	for tick := range 240 {
		next := p.play(1, controls{Stick: ahead}).View.toGeom()
		if turn := view.AngleTo(next); turn > maxTip+1e-6 {
			t.Fatalf("tick %d: the view turns by %g°", tick, turn)
		}
		view = next
	}
	if up := view.Rotate(geom.Vec3{Z: 1}); math.Abs(up.Z+1) > 1e-3 || p.state().Velocity().X > -300 {
		t.Errorf("the view's up is %v and the velocity %v, want it upside down and coming back", up, p.state().Velocity())
	}
}
