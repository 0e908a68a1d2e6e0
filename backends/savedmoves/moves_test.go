package savedmoves_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func TestAnUndisturbedPlayerIsNeverCorrected(t *testing.T) {
	span, sets := 20*time.Second, []string{"cmc", "parkour", "animation_sample", "arena", "spider", "horse"}
	if testing.Short() {
		span, sets = 3*time.Second, sets[1:2]
	}
	for _, name := range sets {
		set := must(defs.LoadSet(name))
		for _, rate := range []time.Duration{30, 60, 144, 0} {
			t.Run(fmt.Sprint(name, "/", int(rate)), func(t *testing.T) {
				m := start(t, mover.NewSim(course.NewWorld(), mover.Options{}), set, course.Spawn(), lossy)
				m.player.FrameTime = time.Second / max(rate, 30)
				mash(m.player, uint64(rate), rate == 0)
				furthest := 0.0
				m.beforeTick = func() { furthest = max(furthest, m.hero.Position().Sub(course.Spawn().Position).Len()) }
				m.play(span)
				m.wantNoCorrection()
				if stats := m.player.Client.Stats(); furthest < 200 || stats.Replayed > 0 || stats.LateInputs > 0 {
					t.Fatalf("it went %.0f cm, with %+v", furthest, stats)
				}
			})
		}
	}
}

func TestAClockThatIsTwiceAsFastGainsUnderFivePercent(t *testing.T) {
	distance := func(clockError float64) float64 {
		m := start(t, flatSim(), cmc, at(-4000, 0, 0), lossy)
		m.player.ClockError = clockError
		m.own().Move(east)
		m.play(10 * time.Second)
		return m.hero.Position().X() + 4000
	}
	honest, fast := distance(0), distance(1)
	t.Logf("%.0f cm, and %.0f cm with the fast clock", honest, fast)
	if honest < 5500 || fast > 1.05*honest {
		t.Fail()
	}
}

func TestAClockThatDriftsCostsNoCorrection(t *testing.T) {
	for _, clockError := range []float64{-0.05, 0.05} {
		m := start(t, flatSim(), cmc, at(0, 0, 0), lossy)
		m.player.ClockError = clockError
		mash(m.player, 1, false)
		m.play(20 * time.Second)
		m.wantNoCorrection()
	}
}

func TestFramesThatAreAlikeAreCombined(t *testing.T) {
	movesASecond := func(turn float64) (moves int, sent int64) {
		m := start(t, flatSim(), cmc, at(0, 0, 0), lossy)
		m.player.FrameTime = time.Second / 240
		m.afterTick = func(f *mover.Frame) {
			for _, move := range f.Moves {
				moves += int(min(move.DT, 1))
			}
		}
		m.own().Move(east)
		m.player.AfterFrame = func() { m.own().Look(turn*m.Now().Seconds(), turn*math.Sin(m.Now().Seconds())/4) }
		before := m.player.Client.Stats().BytesSent
		m.play(5 * time.Second)
		m.wantNoCorrection()
		return moves / 5, (m.player.Client.Stats().BytesSent - before) / 5
	}
	steady, _ := movesASecond(0)
	turning, sent := movesASecond(90)
	t.Logf("%d moves a second, and %d in %d bytes while the look turns", steady, turning, sent)
	if steady > 64 || turning < 220 || sent > 6000 {
		t.Fail()
	}
}

func TestAKnockBackIsOneCorrectionThatIsSmoothed(t *testing.T) {
	m := start(t, flatSim(), cmc, at(0, 0, 0), netsim.Conditions{RTT: 150 * ms})
	m.own().Move(east)
	m.play(time.Second)
	last, longest := m.player.Client.Pose().Position, 0.0
	m.player.AfterFrame = func() {
		now := m.player.Client.Pose().Position
		last, longest = now, max(longest, now.Sub(last).Len())
	}
	m.hero.Launch(mgl64.Vec3{0, 600, 400})
	m.play(2 * time.Second)
	if len(m.corrections) != 1 || m.player.Client.Stats().Replayed == 0 || longest > 25 || m.hero.Position().Y() < 300 {
		t.Fatalf("corrections %+v, a jump of %.1f cm, at %v", m.corrections, longest, m.hero.Position())
	}
	if n := m.count(mover.EventLanded, m.hero.ID()); n != 1 {
		t.Fatalf("it landed %d times", n)
	}
	m.wantAgreement(0)
}

func TestAJumpIsReportedOnceThroughReplays(t *testing.T) {
	m := start(t, flatSim(), cmc, at(0, 0, 0), netsim.Conditions{RTT: 300 * ms})
	m.beforeTick = func() { m.hero.Face(float64(m.sim.Tick())) }
	m.own().Tap(mover.Jump)
	m.play(3 * time.Second)
	if id := m.hero.ID(); len(m.corrections) < 10 || m.count(mover.EventJumped, id) != 1 || m.count(mover.EventLanded, id) != 1 {
		t.Fatalf("%d corrections, and the events %+v", len(m.corrections), m.events)
	}
}

const dasher = `
version: 1
extends: cmc
buttons: {dash: {}}
vars: {coins: 0}
actions:
  dash: {when: pressed.dash, cooldown: 1, do: [{set: {coins: coins + 1}}]}`

func TestCooldownsRunOnTheCharactersOwnClock(t *testing.T) {
	set := loadYAML(dasher)
	m := start(t, flatSim(), set, at(0, 0, 0), lossy)
	m.player.AfterFrame = func() { m.own().Tap(set.Button("dash")) }
	m.play(4500 * ms)
	m.wantAgreement(0)
	m.wantNoCorrection()
	if coins, _ := m.hero.Read("coins"); coins != 5.0 {
		t.Fatalf("it dashed %v times", coins)
	}
}

func TestWhatTheServerChangesReachesTheClient(t *testing.T) {
	set := loadYAML(dasher)
	m := start(t, flatSim(), cmc, at(0, 0, 0), lossy)
	check(t, errors.Join(m.player.Client.AddSet(set), m.Server.AddSet(set)))
	m.hero.SwapSet(set)
	m.play(100 * ms)
	check(t, m.hero.SetVar("coins", 7))
	m.play(time.Second)
	if coins, _ := m.own().Read("coins"); coins != 7.0 {
		t.Fatalf("the client has %v coins", coins)
	}
	check(t, m.hero.Respawn(at(900, 0, 0)))
	m.wantAgreement(0)
	if m.own().Position().X() != 900 {
		t.Fatalf("it respawned at %v", m.own().Position())
	}
	m.hero.Leave()
	if m.play(time.Second); m.own() != nil {
		t.Fatal("the client still has a character")
	}
}

func TestASilentClientCannotHangInTheAir(t *testing.T) {
	m := start(t, flatSim(), cmc, at(0, 0, 0), lossy)
	m.own().Tap(mover.Jump)
	m.play(300 * ms)
	m.player.FrameTime = 5 * time.Second
	if m.play(3 * time.Second); !m.hero.Grounded() || m.player.Peer.Stats().LateInputs == 0 {
		t.Fatalf("it is %s at %v", m.hero.Mode(), m.hero.Position())
	}
	m.player.FrameTime = time.Second / 60
	m.play(time.Second)
	m.corrections = nil
	mash(m.player, 1, false)
	m.play(3 * time.Second)
	m.wantAgreement(0)
	m.wantNoCorrection()
}

func TestPlayGoesOnAfterAnOutageOrAStall(t *testing.T) {
	for name, trouble := range map[string]func(*match){
		"outage": func(m *match) { m.player.Link.Loss = 1 },
		"held":   func(m *match) { m.player.Link.Stalled = true },
		"stall":  func(m *match) { m.StallServer(3 * time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, flatSim(), cmc, at(0, 0, 0), lossy)
			mash(m.player, 2, false)
			m.play(time.Second)
			trouble(m)
			m.play(3 * time.Second)
			m.player.Link = lossy
			m.play(3 * time.Second)
			m.corrections = nil
			m.wantAgreement(0)
			m.own().Tap(mover.Jump)
			if m.play(400 * ms); m.hero.Grounded() {
				t.Fatal("a jump has not reached the server")
			}
			m.wantNoCorrection()
		})
	}
}

func TestSlowAndLossyLinksCostNoCorrection(t *testing.T) {
	for _, link := range []netsim.Conditions{{}, {RTT: 300 * ms, Jitter: 30 * ms, Loss: 0.2}, {RTT: time.Second}} {
		m := start(t, flatSim(), cmc, at(0, 0, 0), link)
		m.play(3 * time.Second)
		m.corrections = nil
		mash(m.player, 3, false)
		m.play(20 * time.Second)
		m.wantNoCorrection()
	}
}

func TestOthersAreDrawnEvenlyThoughTheirMovesComeInBursts(t *testing.T) {
	m := start(t, flatSim(), cmc, at(0, 500, 0), lossy)
	runner := must(m.sim.Join(cmc, at(-4000, 0, 0)))
	other := must(m.Join(runner, lossy, savedmoves.ClientOptions{}))
	other.FrameTime = time.Second / 30
	m.play(2 * time.Second)
	other.Client.Player().Move(east)
	m.play(2 * time.Second)
	last, uneven, frames := m.player.Client.Others()[0].Pose.Position.X(), 0, 0
	m.player.AfterFrame = func() {
		x := m.player.Client.Others()[0].Pose.Position.X()
		if frames++; math.Abs((x-last)*144-600) > 90 {
			uneven++
		}
		last = x
	}
	m.play(8 * time.Second)
	other.Client.Player().Tap(mover.Jump)
	m.player.AfterFrame = nil
	m.play(time.Second)
	if uneven > frames/50 || m.count(mover.EventJumped, runner.ID()) != 1 {
		t.Fatalf("its speed was uneven in %d of %d frames, and the events were %+v", uneven, frames, m.events)
	}
}

func TestARecordingReplaysAndResimulates(t *testing.T) {
	sim, set := mover.NewSim(course.NewWorld(), mover.Options{}), must(defs.LoadSet("parkour"))
	m := start(t, sim, set, course.Spawn(), lossy)
	other := must(m.Join(must(sim.Join(set, course.Spawn())), lossy, savedmoves.ClientOptions{}))
	other.FrameTime = time.Second / 30
	m.play(100 * ms)
	var file bytes.Buffer
	recorder, resim := must(replay.NewRecorder(&file, sim, replay.RecordOptions{})), replay.NewResim(sim)
	m.afterTick = func(f *mover.Frame) { check(t, errors.Join(recorder.Record(f), resim.Check(f))) }
	mash(m.player, 1, true)
	mash(other, 2, false)
	m.play(2 * time.Second)
	m.hero.Launch(mgl64.Vec3{0, 0, 500})
	m.Leave(other)
	m.play(time.Second)
	check(t, recorder.Finish())

	playback := must(replay.Open(&file, replay.PlaybackOptions{Load: func(string, []byte) (*mover.Set, error) { return set, nil }}))
	for err := error(nil); !errors.Is(err, io.EOF); err = playback.Step() {
		check(t, err)
	}
	if again := playback.Sim().Character(m.hero.ID()); playback.Mismatch() != nil || again.Hash() != m.hero.Hash() {
		t.Fatalf("it ends at %v, not %v: %v", again.Position(), m.hero.Position(), playback.Mismatch())
	}
}
