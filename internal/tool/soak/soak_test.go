package soak

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/tool/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	walls = `version: 1
level:
  - box: {min: [-850, -850, 400], max: [850, 850, 450]}
  - box: {min: [-850, -850, 0], max: [-800, 850, 400]}
  - box: {min: [800, -850, 0], max: [850, 850, 400]}
  - box: {min: [-850, -850, 0], max: [850, -800, 400]}
  - box: {min: [-850, 800, 0], max: [850, 850, 400]}
  - box: {min: [-500, -500, 0], max: [-300, -300, 70]}
`
	floor = "  - box: {min: [-850, -850, -50], max: [850, 850, 0]}\n"
	// holed leaves the corner beyond 500, 500 open.
	holed = "  - box: {min: [-850, -850, -300], max: [500, 850, 0]}\n  - box: {min: [500, -850, -300], max: [850, 500, 0]}\n"
	shaft = "  - box: {min: [800, 500, -300], max: [850, 850, 0]}\n  - box: {min: [500, 800, -300], max: [850, 850, 0]}\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func jobOn(t *testing.T, level string) *Job {
	dir := t.TempDir()
	j := &Job{Level: filepath.Join(dir, "level.yaml"), Set: "cmc", Ticks: 50_000, TickRate: 60, Seed: 1, Out: filepath.Join(dir, "out"), Quiet: true}
	must(0, os.WriteFile(j.Level, []byte(level), 0o600))
	return j
}

// wantOnly soaks, and checks that the findings are all of one kind, and that their scenarios show them.
func wantOnly(t *testing.T, j *Job, loader defs.Loader, kind Kind) *Report {
	t.Helper()
	report := must(j.Do(t.Context(), loader, io.Discard))
	if (kind == "") != (report.Err() == nil) || slices.ContainsFunc(report.Findings, func(f *Finding) bool { return f.Kind != kind }) {
		t.Fatalf("want only %q, got %v", kind, report)
	}
	for _, f := range report.Findings {
		s := must(loader.LoadScenario(f.Scenario))
		if result := must(scenario.Play(t.Context(), s, scenario.Options{})); result.Passed || kind != Crush && s.Ticks > 300 {
			t.Errorf("the scenario passes or is long:\n%s", must(os.ReadFile(f.Scenario)))
		}
	}
	return report
}

func TestTheLevelsFaults(t *testing.T) {
	for name, c := range map[string]struct {
		pieces string
		kind   Kind
	}{
		"a closed room":         {floor, ""},
		"a hole":                {holed, Fall},
		"a deep pit":            {holed + shaft + "  - box: {min: [500, 500, -300], max: [850, 850, -250]}\n", Pit},
		"a pit to jump out of":  {holed + shaft + "  - box: {min: [500, 500, -300], max: [850, 850, -80]}\n", ""},
		"a press on the ground": {floor + "  - {box: {min: [200, 200, 250], max: [800, 800, 390]}, motion: {path: [[0, 0, -200]], speed: 100}}\n", Crush},
	} {
		t.Run(name, func(t *testing.T) {
			for _, f := range wantOnly(t, jobOn(t, walls+c.pieces), defs.Loader{}, c.kind).Findings {
				if f.Blame != Level || min(f.Position.X(), f.Position.Y()) < -100 {
					t.Errorf("%+v is not the level's fault, near the corner", f)
				}
			}
		})
	}
}

// Each detector must fire on movement that is broken on purpose.
func TestTheMovementsFaults(t *testing.T) {
	shift := func(t *mover.Tick, z float64) { t.Place(t.Position().Add(geom.Vec3{Z: z})) }
	for kind, harm := range map[Kind]mover.EffectFunc{
		Tunnel:  func(t *mover.Tick) { t.Place(t.Position().Add(geom.Vec3{Y: 3000})) },
		Overlap: func(t *mover.Tick) { t.Place(geom.V(766.2, 0, 150)); t.SetVelocity(geom.Vec3{}) },
		Jitter:  func(t *mover.Tick) { shift(t, 0.1-0.2*float64(t.End()/(mover.Second/60)%2)) },
		Stuck:   func(t *mover.Tick) { t.Place(geom.V(400, 0, 90.15)); t.SetVelocity(geom.Vec3{}) },
	} {
		t.Run(string(kind), func(t *testing.T) {
			j := jobOn(t, walls+floor)
			j.Ticks, j.Ignore = 1, slices.DeleteFunc(Kinds(), func(k Kind) bool { return k == kind })
			wantOnly(t, j, defs.Loader{Extend: func(b *mover.Builder) error {
				b.Rule(mover.Rule{Name: "harm", When: mover.Const(true), Do: []mover.Effect{harm}})
				return nil
			}}, kind)
		})
	}
}

func TestWorkersChangeNoReport(t *testing.T) {
	j := jobOn(t, walls+holed)
	j.Ticks, j.Workers = 20_000, 1
	want := must(j.Do(t.Context(), defs.Loader{}, io.Discard))
	j.Workers = 5
	if got := must(j.Do(t.Context(), defs.Loader{}, io.Discard)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
