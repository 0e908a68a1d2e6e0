// Package playtest lets tests write their sets in YAML, and play them.
package playtest

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// Height is that of a standing capsule's centre over its floor, in cm.
const Height = 90.15

// Standing is a spawn on a floor at the origin.
var Standing = mover.Spawn{Position: mgl64.Vec3{0, 0, Height}}

// Loader returns a loader of files, given as a name, its text, the next name and so on.
func Loader(namesAndTexts ...string) defs.Loader {
	files := fstest.MapFS{}
	for i := 0; i+1 < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return defs.Loader{FS: files}
}

// Load loads the text as hero.yaml, after two lines that make it extend cmc.
func Load(text string) (*mover.Set, error) {
	return Loader("hero.yaml", "version: 1\nextends: cmc\n"+text).LoadSet("hero.yaml")
}

// Set is [Load] for a text that must load.
func Set(t testing.TB, text string) *mover.Set {
	t.Helper()
	set, err := Load(text)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// Start stands a character of the set on a wide floor, among the pieces.
func Start(t testing.TB, hz float64, text string, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	return movertest.Start(t, Set(t, text), hz, Standing, append([]world.Piece{movertest.Floor()}, pieces...)...)
}

// Do is [Start] with a list of effects that run in the first tick.
func Do(t testing.TB, hz float64, effects string, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	scene := Start(t, hz, "actions:\n  act: {do: ["+effects+"]}\n", pieces...)
	Must(t, scene.Trigger("act", nil))
	return scene
}

// Play runs a scenario, and returns the checks that failed. A fault ends the test.
func Play(t testing.TB, s *defs.Scenario) error {
	t.Helper()
	result, err := scenario.Play(t.Context(), s, scenario.Options{})
	Must(t, err)
	if len(result.Faults) > 0 {
		t.Fatal(result.Faults)
	}
	return result.Failure()
}

// AtRates runs a test at a slow, a usual and a fast tick rate.
func AtRates(t *testing.T, test func(t *testing.T, hz float64)) {
	for _, hz := range []float64{30, 60, 240} {
		t.Run(fmt.Sprintf("%gHz", hz), func(t *testing.T) { test(t, hz) })
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Near fails the test unless two vectors are within a distance.
func Near(t testing.TB, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Distance(want) <= within) {
		t.Errorf("%s is %.3f, want %.3f within %g", what, got, want, within)
	}
}

// About fails the test unless two numbers are within a distance.
func About(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if !(got >= want-within && got <= want+within) {
		t.Errorf("%s is %.3f, want %.3f within %g", what, got, want, within)
	}
}

// Peak steps for a time, and returns how far the character rose above where it stood.
func Peak(scene *movertest.Scene, seconds float64) (height float64) {
	for _, s := range scene.Run(seconds) {
		height = max(height, s.Position().Z-Height)
	}
	return height
}
