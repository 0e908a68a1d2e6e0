package playground

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// node runs a script of testdata, whose own assertions decide.
func node(t *testing.T, script string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	out, err := exec.CommandContext(t.Context(), "node", append([]string{filepath.Join("testdata", script)}, args...)...).CombinedOutput() //nolint:gosec // the test's own script
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestThePageMovesSmoothlyAtAnyRefreshRate(t *testing.T) { node(t, "smooth.mjs") }

func TestInChromium(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	playwright, _ := filepath.Abs("../../.ci/node_modules/playwright-core")
	if _, err := os.Stat(playwright); err != nil {
		t.Skip("playwright-core is not installed; run npm ci in .ci")
	}
	options := hero(t, "extends: cmc\nbuttons: {boost: {}}\nmodifiers: {boosted: {while: input.boost, settings: {max_walk_speed: 200}}}\n")
	// A small level that stands still, since it may be drawn in software.
	options.Level = write(t, filepath.Join(t.TempDir(), "yard.yaml"), `
places: {start: [0, 0, 90.15], far_side: [0, 5000, 90.15]}
pieces:
  - box: {min: [-900000, -900000, -10], max: [900000, 900000, 0]}
  - water: {min: [900, -900, 0], max: [1200, -600, 100]}
`)
	options.SaveDir = filepath.Join(options.SaveDir, "my takes")
	must(t, os.Mkdir(options.SaveDir, 0o750))
	node(t, "browser.mjs", playwright, chromium, start(t, options).URL(), options.Set)
	if result := rerun(t, filepath.Join(options.SaveDir, "take-1.yaml")); result.Ticks < 30 {
		t.Errorf("the saved scenario has %d ticks, too few for the jump in it", result.Ticks)
	}
}
