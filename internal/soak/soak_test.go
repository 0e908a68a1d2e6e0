package soak

import (
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/soak/detect"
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
	j := &Job{Level: filepath.Join(dir, "level.yaml"), Set: "cmc", Ticks: 50_000, TickRate: 60, Seed: 1, Together: 4, Out: filepath.Join(dir, "out"), Quiet: true}
	must(0, os.WriteFile(j.Level, []byte(level), 0o600))
	return j
}

// wantOnly soaks, and checks that the findings are all of one kind, and that their scenarios show them.
func wantOnly(t *testing.T, j *Job, loader defs.Loader, kind detect.Kind) *Report {
	t.Helper()
	report := must(j.Do(t.Context(), loader, io.Discard))
	if (kind == "") != (report.Err() == nil) || slices.ContainsFunc(report.Findings, func(f *Finding) bool { return f.Kind != kind }) {
		t.Fatalf("want only %q, got %v", kind, report)
	}
	for _, f := range report.Findings {
		s := must(loader.LoadScenario(f.Scenario))
		if result := must(scenario.Play(t.Context(), s, scenario.Options{})); result.Passed || s.Ticks > 400 {
			t.Errorf("the scenario passes or is long:\n%s", must(os.ReadFile(f.Scenario)))
		}
	}
	return report
}

func passes(t *testing.T, loader defs.Loader, f *Finding) bool {
	return must(scenario.Play(t.Context(), must(loader.LoadScenario(f.Scenario)), scenario.Options{})).Passed
}

// Each scenario must still fail where the bot only ends elsewhere, and pass on a mended level.
func TestTheLevelsFaults(t *testing.T) {
	pit := func(depth string) string {
		return holed + shaft + "  - box: {min: [500, 500, -300], max: [850, 850, -" + depth + "]}\n"
	}
	press := func(travel string) string {
		return floor + "  - {box: {min: [200, 200, 250], max: [800, 800, 390]}, motion: {path: [[0, 0, -" + travel + "]], speed: 100}}\n"
	}
	for name, c := range map[string]struct {
		pieces, stillWrong, mended string
		kind                       detect.Kind
	}{
		"a closed room":         {pieces: floor},
		"a hole":                {holed, holed + "  - box: {min: [-850, -850, -9000], max: [-800, -800, -300]}\n", floor, detect.Fall},
		"a deep pit":            {pit("250"), pit("280"), pit("250") + "  - stairs: {min: [510, 700, -250], max: [800, 800, 0]}\n", detect.Pit},
		"a pit to jump out of":  {pieces: pit("80")},
		"a press on the ground": {press("200"), press("200.5"), press("0.5"), detect.Crush},
	} {
		t.Run(name, func(t *testing.T) {
			j := jobOn(t, walls+c.pieces)
			findings := wantOnly(t, j, defs.Loader{}, c.kind).Findings
			for _, f := range findings {
				if f.Blame != Level || min(f.Position.X(), f.Position.Y()) < -100 {
					t.Errorf("%+v is not the level's fault, near the corner", f)
				}
			}
			for level, want := range map[string]bool{c.mended: true, c.stillWrong: false} {
				must(0, os.WriteFile(j.Level, []byte(walls+level), 0o600))
				for _, f := range findings {
					if passes(t, defs.Loader{}, f) != want {
						t.Errorf("with these pieces, want passing to be %v:\n%s\n%s", want, level, must(os.ReadFile(f.Scenario)))
					}
				}
			}
		})
	}
}

// Each detector must fire on movement that is broken on purpose.
func TestTheMovementsFaults(t *testing.T) {
	shift := func(t *mover.Tick, z float64) { t.Place(t.Position().Add(geom.Vec3{Z: z})) }
	for kind, harm := range map[detect.Kind]mover.EffectFunc{
		detect.Tunnel:  func(t *mover.Tick) { t.Place(t.Position().Add(geom.Vec3{Y: 3000})) },
		detect.Overlap: func(t *mover.Tick) { t.Place(geom.V(766.2, 0, 150)); t.SetVelocity(geom.Vec3{}) },
		detect.Merge: func(t *mover.Tick) {
			if at := t.Position(); t.End() > mover.Second {
				t.Place(geom.V(math.Round(at.X/600)*600, math.Round(at.Y/600)*600, at.Z))
			}
		},
		detect.Jitter: func(t *mover.Tick) { shift(t, 0.1-0.2*float64(t.End()/(mover.Second/60)%2)) },
		detect.Stuck:  func(t *mover.Tick) { t.Place(geom.V(400, 0, 90.15)); t.SetVelocity(geom.Vec3{}) },
	} {
		t.Run(string(kind), func(t *testing.T) {
			j := jobOn(t, walls+floor)
			j.Ticks, j.Ignore = 1, slices.DeleteFunc(detect.Kinds(), func(k detect.Kind) bool { return k == kind })
			if kind == detect.Merge {
				j.Ticks = 30_000 // bots meet others from the second round on
			}
			report := wantOnly(t, j, harmed(harm), kind)
			for _, f := range report.Findings {
				if !passes(t, defs.Loader{}, f) || (kind == detect.Merge) != (len(f.repro.spawns) == 2) {
					t.Errorf("it fails with sound movement, or has the wrong bots:\n%s", must(os.ReadFile(f.Scenario)))
				}
			}
		})
	}
}

func TestWorkersChangeNoReport(t *testing.T) {
	j := jobOn(t, walls+holed)
	j.Ticks, j.Workers = 60_000, 1
	want := must(j.Do(t.Context(), defs.Loader{}, io.Discard))
	j.Workers = 5
	if got := must(j.Do(t.Context(), defs.Loader{}, io.Discard)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestAnEarlierFindingIsNeverReplaced(t *testing.T) {
	j, saved := jobOn(t, walls+holed), map[string]string{}
	for _, seed := range []uint64{1, 2, 1} {
		j.Seed = seed
		for _, f := range wantOnly(t, j, defs.Loader{}, detect.Fall).Findings {
			saved[string(must(os.ReadFile(f.Scenario)))] = f.Scenario
		}
	}
	for text, path := range saved {
		if string(must(os.ReadFile(path))) != text {
			t.Errorf("%s was replaced", path)
		}
	}
	if files := must(os.ReadDir(j.Out)); len(files) != len(saved) || len(saved) < 2 {
		t.Errorf("%d files hold %d scenarios", len(files), len(saved))
	}
}

func TestBotsThatShareAnEpisodeRunIntoEachOther(t *testing.T) {
	level := must(defs.LoadLevel(jobOn(t, walls+floor).Level))
	s := newSoak(Options{World: level.NewWorld(), Set: must(defs.LoadSet("cmc")), TickRate: 60})
	l := &episode{soak: s, rng: rand.New(rand.NewPCG(1, 1)), spawns: []mover.Spawn{{Position: geom.V(0, 0, 90.15).MGL()}, {Position: geom.V(300, 0, 90.15).MGL()}}}
	l.run()
	w, meetings, touching := must(s.level.Start(s.Set, 0, l.spawns...)), 0, false
	for tick := range l.inputs[0] {
		must(w.Step(l.inputs[0][tick], l.inputs[1][tick]))
		was := touching
		if touching = w.Bots[0].Position().Sub(w.Bots[1].Position()).Len() < 70; touching && !was {
			meetings++
		}
	}
	if meetings < 5 || len(l.faults) > 0 {
		t.Errorf("they met %d times in half a minute, with the faults %v", meetings, l.faults)
	}
}
