package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func design(text string) *defs.Design {
	return must(defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(text)}}}.LoadDesign("hero.yaml"))
}

const heroText = `
version: 1
extends: cmc
buttons: {dash: {}}
vars:
  stamina: {start: 100, per_second: -1}
actions:
  dash:
    when: pressed.dash
    do: [{layer: {type: linear_velocity, velocity: [0, 900, 0], duration: 0.2, mix: override_velocity}}]
  knockback:
    params: {push: [0, 0, 0]}
    do: [{launch: {velocity: push}}]
`

var hero, plain = design(heroText), design("{version: 1, extends: cmc}")

var sources = replay.RecordOptions{
	Source: func(set *mover.Set) []byte {
		return map[*mover.Set]*defs.Design{hero.Set: hero, plain.Set: plain}[set].Bundle()
	},
	Names: map[mover.ID]string{1: "hero"},
}

func unbundle(_ string, source []byte) (*mover.Set, error) {
	d, err := defs.Loader{}.UnbundleDesign(source)
	if err != nil {
		return nil, err
	}
	return d.Set, nil
}

func always(set *mover.Set) func(string, []byte) (*mover.Set, error) {
	return func(string, []byte) (*mover.Set, error) { return set, nil }
}

// eventfulMatch has one of each thing that a frame can hold.
type eventfulMatch struct {
	sim         *mover.Sim
	hero, guest *mover.Component
	wall        world.BodyID
	pose        geom.Pose
}

const eventfulTicks = 90

func newEventfulMatch() *eventfulMatch {
	lift := movertest.Box(geom.V(-300, 500, 0), geom.V(300, 900, 20))
	lift.Motion.Posed = true
	m := &eventfulMatch{sim: flatSim(lift)}
	m.hero = must(m.sim.Join(hero.Set, onFoot))
	return m
}

func (m *eventfulMatch) act(t testing.TB) {
	switch tick := m.sim.Tick(); tick {
	case 0:
		m.hero.Move(mgl64.Vec3{1, 0, 0})
		m.wall = m.sim.Edit(world.Edit{Add: new(movertest.Box(geom.V(100, -900, 0), geom.V(150, 900, 400)))})
	case 10:
		m.guest = must(m.sim.Join(plain.Set, mover.Spawn{Position: mgl64.Vec3{0, 700, 110.15}}))
	case 30:
		m.sim.Edit(world.Edit{Body: m.wall, Remove: true})
		m.hero.Tap(hero.Set.Button("dash"))
	case 50:
		check(t, m.hero.Trigger("knockback", mover.Args{"push": mgl64.Vec3{0, 0, 600}}))
		m.guest.SwapSet(hero.Set)
	case 80:
		m.guest.Leave()
	default:
		m.pose.Position.Z = float64(tick)
		m.sim.Edit(world.Edit{Body: 1, Pose: &m.pose})
	}
}

// recordEventful returns a recording, its length after each tick, and the hero's last state.
func recordEventful(t testing.TB, options replay.RecordOptions) (file []byte, ends []int, last mover.State) {
	var out bytes.Buffer
	m := newEventfulMatch()
	r := must(replay.NewRecorder(&out, m.sim, options))
	for ends = []int{out.Len()}; len(ends) <= eventfulTicks; ends = append(ends, out.Len()) {
		m.act(t)
		f := m.sim.NextFrame(dt)
		f.Proxies = []mover.Proxy{m.hero.State().Proxy(99)}
		f.Proxies[0].Shape.Center = geom.V(200, 190, 90)
		f.Faults = []mover.BatchFault{{Character: 99, Round: 1, Reason: "gone"}}
		check(t, errors.Join(m.sim.Step(f), r.Record(f)))
	}
	check(t, r.Finish())
	return out.Bytes(), ends, *m.hero.State()
}

func playAll(file []byte, options replay.PlaybackOptions) (*replay.Playback, error) {
	p, err := replay.Open(bytes.NewReader(file), options)
	for err == nil {
		if err = p.Step(); errors.Is(err, io.EOF) {
			return p, nil
		}
	}
	return p, err
}

func TestARecordingPlaysBackToTheBit(t *testing.T) {
	file, _, last := recordEventful(t, sources)
	p := must(playAll(file, replay.PlaybackOptions{Load: unbundle}))
	recorded, _ := p.Recorded(1)
	if p.Mismatch() != nil || p.Cut() || p.Sim().Tick() != eventfulTicks || *p.Sim().Character(1).State() != last || recorded != last || p.Name(1) != "hero" {
		t.Errorf("after %d ticks: %v, cut: %v", p.Sim().Tick(), p.Mismatch(), p.Cut())
	}
}

func TestARecordingCanStartInTheMiddleOfAMatch(t *testing.T) {
	var out bytes.Buffer
	m := newEventfulMatch()
	for range 35 { // in mid-dash, with edits behind it
		m.act(t)
		check(t, m.sim.Advance(dt))
	}
	r := must(replay.NewRecorder(&out, m.sim, sources))
	for m.sim.Tick() < eventfulTicks {
		m.act(t)
		check(t, step(m.sim, r.Record))
	}
	if p := must(playAll(out.Bytes(), replay.PlaybackOptions{Load: unbundle})); p.Mismatch() != nil || p.Sim().Character(1).Hash() != m.hero.Hash() {
		t.Error(p.Mismatch())
	}
}

// byPlace loads the eventful match's sets in the order in which it names them.
func byPlace() replay.PlaybackOptions {
	sets := []*mover.Set{plain.Set, hero.Set}
	return replay.PlaybackOptions{Load: func(string, []byte) (*mover.Set, error) {
		sets[0], sets[1] = sets[1], sets[0]
		return sets[0], nil
	}}
}

func TestARecordingThatIsCutAnywhereOpensUpToTheCut(t *testing.T) {
	file, ends, _ := recordEventful(t, replay.RecordOptions{})
	for size := 0; size < len(file); size += 1 + size/25 {
		for _, zeros := range []int{0, 4096} {
			p, err := playAll(append(file[:size:size], make([]byte, zeros)...), byPlace())
			whole, exact := slices.BinarySearch(ends, size)
			if !exact {
				whole--
			}
			if whole < 0 && err == nil {
				t.Fatalf("%d bytes hold no start, and yet open", size)
			}
			if whole >= 0 && (err != nil || !p.Cut() || p.Mismatch() != nil || p.Sim().Tick() != int64(whole)) {
				t.Fatalf("%d bytes and %d zeros: %v; want a cut after %d ticks", size, zeros, err, whole)
			}
		}
	}
}

func TestNoDamagedByteGoesUnnoticed(t *testing.T) {
	file, _, _ := recordEventful(t, replay.RecordOptions{})
	for i := 0; i < len(file); i += 1 + i/25 {
		damaged := slices.Clone(file)
		damaged[i] ^= 0x10
		if p, err := playAll(damaged, byPlace()); err == nil && !p.Cut() {
			t.Fatalf("damage to byte %d was not noticed", i)
		}
	}
}

func TestWhatIsNotARecordingOfThisVersionIsNamed(t *testing.T) {
	file, _, _ := recordEventful(t, sources)
	for _, c := range []struct{ data, want string }{
		{"", "not a recording"},
		{heroText, "not a recording"},
		{string(file[:30]), "cut short"},
		{strings.ReplaceAll(string(file), "\r\n", "\n"), "line ends"},
		{strings.Replace(string(file), "\x00\n\x02", "\x00\n\x03", 1), "version 3"},
	} {
		if _, err := playAll([]byte(c.data), replay.PlaybackOptions{Load: unbundle}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// recordRun records n characters who run, and dash once.
func recordRun(t testing.TB, set *mover.Set, n int) ([]byte, *mover.Sim) {
	var out bytes.Buffer
	sim := flatSim()
	for i := range n {
		must(sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, float64(i) * 500, 90.15}})).Move(mgl64.Vec3{1, 0, 0})
	}
	r := must(replay.NewRecorder(&out, sim, replay.RecordOptions{}))
	for tick := range 60 {
		sim.Character(mover.ID(n)).Hold(set.Button("dash"), tick == 30)
		check(t, step(sim, r.Record))
	}
	return out.Bytes(), sim
}

func TestAChangeOfMovementIsNamedByTickAndField(t *testing.T) {
	changed := replay.PlaybackOptions{Load: always(design(strings.Replace(heroText, "900", "901", 1)).Set)}
	for characters, want := range map[int]string{1: "tick 30, character 1: position.y was 15", 70: "tick 30: the states differ"} {
		file, _ := recordRun(t, hero.Set, characters)
		if m := must(playAll(file, replay.PlaybackOptions{Load: always(hero.Set)})).Mismatch(); m != nil {
			t.Error(m)
		}
		if p := must(playAll(file, changed)); p.Mismatch() == nil || !strings.HasPrefix(p.Mismatch().Error(), want) || p.Sim().Tick() != 60 {
			t.Errorf("got %v, want %q", p.Mismatch(), want)
		}
	}
}

func TestARecordingOutlivesAChangeToTheFieldsOfAState(t *testing.T) {
	file, _ := recordRun(t, hero.Set, 1)
	for _, vars := range []string{"  added: {start: 5}\n  stamina:", "  renamed:"} {
		later := design(strings.Replace(heroText, "  stamina:", vars, 1)).Set
		if p := must(playAll(file, replay.PlaybackOptions{Load: always(later)})); p.Mismatch() != nil || p.Sim().Tick() != 60 {
			t.Errorf("with %q: %v", vars, p.Mismatch())
		}
	}
}

func TestAnotherSetGetsTheSameInputsByName(t *testing.T) {
	text := strings.NewReplacer("{dash: {}}", "{roll: {}, dash: {}}", "start: 100", "start: 7", "900", "300").Replace(heroText)
	other := design(text + "settings: {max_walk_speed: 250}\n").Set
	file, _ := recordRun(t, hero.Set, 1)
	_, direct := recordRun(t, other, 1)
	p := must(playAll(file, replay.PlaybackOptions{Load: always(hero.Set), Instead: always(other)}))
	if d, differs := other.Diff(direct.Character(1).State(), p.Sim().Character(1).State()); differs || p.Mismatch() != nil || direct.Character(1).Position().Y() < 50 {
		t.Errorf("against a run on that set: %+v, %v", d, p.Mismatch())
	}
}

// failing takes so many writes, and then fails.
type failing int

func (f *failing) Write(data []byte) (int, error) {
	if *f--; *f < 0 {
		return 0, os.ErrClosed
	}
	return len(data), nil
}

func TestAFailedWriteIsReportedAndNothingFollowsIt(t *testing.T) {
	sim, disk := flatSim(), failing(2)
	r := must(replay.NewRecorder(&disk, sim, replay.RecordOptions{}))
	check(t, step(sim, r.Record))
	if err := step(sim, r.Record); !errors.Is(err, os.ErrClosed) || !errors.Is(r.Finish(), os.ErrClosed) || disk != -1 {
		t.Errorf("got %v, with %d writes left", err, disk)
	}
}

// The file must never be made again. A correction to movement may change what its inputs
// lead to, so only what it holds is pinned, and that the replay stays near it.
func TestARecordingOfVersionOneStillOpens(t *testing.T) {
	p := must(replay.Open(bytes.NewReader(must(os.ReadFile("testdata/version1.rec"))), replay.PlaybackOptions{Load: unbundle}))
	var story []string
	for p.Step() == nil {
		recorded, _ := p.Recorded(1)
		played := p.Sim().Character(1)
		if gap := recorded.Position().Distance(played.State().Position()); gap > 25 {
			t.Fatalf("after %d ticks the replay is %.1f cm from the recording", p.Sim().Tick(), gap)
		}
		if p.Sim().Tick()%30 == 0 {
			story = append(story, fmt.Sprintf("%.2f with %d", recorded.Position(), len(slices.Collect(p.Sim().Characters()))))
		}
	}
	const want = "{65.90 0.00 90.15} with 2, {183.10 279.69 176.54} with 2, {444.26 406.01 272.37} with 1"
	if got := strings.Join(story, ", "); got != want || !errors.Is(p.Step(), io.EOF) || p.Cut() || p.Name(1) != "hero" {
		t.Errorf("got %q and %v, want %q", got, p.Step(), want)
	}
}

// The release made the file, of 20 characters that join on one spot.
func TestAPileOfVersionOneReplaysToTheBitAndIsRecordedAgainAsSuch(t *testing.T) {
	file := must(os.ReadFile("testdata/version1_pile.rec"))
	play := func(file []byte) *replay.Playback {
		p := must(replay.Open(bytes.NewReader(file), replay.PlaybackOptions{Load: always(plain.Set)}))
		for p.Step() == nil {
		}
		return p
	}
	if p := play(file); p.Mismatch() != nil || p.Sim().Tick() != 6 {
		t.Errorf("after %d ticks: %v", p.Sim().Tick(), p.Mismatch())
	}
	if play(bytes.Replace(file, []byte("\x00\n\x01"), []byte("\x00\n\x02"), 1)).Mismatch() == nil {
		t.Error("the pile is too small to tell the versions apart")
	}

	var again bytes.Buffer
	sim := must(replay.Open(bytes.NewReader(file), replay.PlaybackOptions{Load: always(plain.Set)})).Sim()
	r := must(replay.NewRecorder(&again, sim, replay.RecordOptions{}))
	for range 20 {
		must(sim.Join(plain.Set, onFoot))
	}
	f := sim.NextFrame(dt)
	check(t, errors.Join(sim.Step(f), r.Record(f)))
	if p := play(again.Bytes()); p.Mismatch() != nil || p.Sim().Tick() != 1 {
		t.Errorf("recorded again, after %d ticks: %v", p.Sim().Tick(), p.Mismatch())
	}
}
