package playground

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func TestTheGhostGetsTheSameInputByName(t *testing.T) {
	options := hero(t, "extends: cmc\nbuttons: {wave: {}, boost: {}}\nsettings: {max_walk_speed: 300}")
	options.Versus = write(t, filepath.Join(t.TempDir(), "other.yaml"),
		"extends: cmc\nbuttons: {boost: {}}\nmodifiers: {fast: {while: input.boost, settings: {max_walk_speed: 800}}}")
	f := newHarness(t, options).play(40, controls{Stick: ahead, Held: []string{"boost"}})
	if player, ghost := f.Sample.Player.Speed, f.Sample.Ghost.Speed; player != 300 || ghost != 800 {
		t.Fatalf("the player goes %g cm/s and the ghost %g, want 300 and 800", player, ghost)
	}
}

func TestAPressBetweenTwoTicksCounts(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.play(0, controls{Held: []string{"jump"}})
	if f := p.play(1, controls{}); !slices.Contains(f.Sample.Fired, "jump") || f.Sample.Player.Mode != mover.Falling {
		t.Fatalf("fired %v and is %s, want a jump", f.Sample.Fired, f.Sample.Player.Mode)
	}
}

func TestTheStickIsRelativeToTheCameraUnderAnyGravity(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	if v := p.play(30, controls{Stick: [3]float64{0, 1, 0}, Yaw: -90}).Debug.Velocity; v != (vec{600, 0, 0}) {
		t.Errorf("left of south is %v, want east", v)
	}
	p.match.player.SetGravity([3]float64{0, 980, 0})
	p.play(2, controls{Stick: ahead, Yaw: 90})
	if move := p.history.now().shown.Input.Move; math.Abs(move.Dot(p.state().Up())) > 1e-9 || math.Abs(move.Len()-1) > 1e-9 {
		t.Errorf("with up at %v the move is %v, want a full push across it", p.state().Up(), move)
	}
}

func TestAnEditLeavesTheCharacterWhereItWas(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc\nvars: {fuel: {start: 0, per_second: 60}}"))
	was := p.play(30, controls{Stick: ahead}).Debug.Position
	p.edit(p.options.Set, "extends: cmc\nvars: {new: {start: 7}, fuel: {start: 0, per_second: 60}}")
	now := p.play(1, controls{Stick: ahead}).Debug
	if math.Abs(now.Position[0]-was[0]-10) > 0.01 || !slices.Equal(now.Vars, []namedValue{{"new", 7.0}, {"fuel", 31.0}}) {
		t.Fatalf("went from %v to %v with %v, want 10 cm on with 31 fuel", was, now.Position, now.Vars)
	}
}

func TestAnEditedLevelTakesTheFloorAway(t *testing.T) {
	options := hero(t, "extends: cmc")
	floorAt := func(z string) string {
		return "places: {start: [0, 0, 90.15]}\npieces: [{box: {min: [-900, -900, -500], max: [900, 900, " + z + "]}}]"
	}
	options.Level = write(t, filepath.Join(t.TempDir(), "room.yaml"), floorAt("0"))
	p := newHarness(t, options)
	p.play(30, controls{Stick: ahead})
	was := p.play(30, controls{}).Debug.Position
	p.edit(options.Level, floorAt("-200"))
	if now := p.play(60, controls{}).Debug.Position; now[0] != was[0] || math.Abs(was[2]-now[2]-200) > 0.5 {
		t.Fatalf("went from %v to %v, want 200 cm straight down", was, now)
	}
}

func TestScrubbingKeepsThirtySecondsAndPlaysOnFromAnywhere(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.goToPlace("turntable")
	p.play(70, controls{Stick: ahead, Yaw: 180})
	p.play(ticksKept, controls{})
	end, last := *p.state(), p.history.newest()
	if kept := last - p.history.oldest(); kept != 30*tickRate {
		t.Fatalf("%d ticks are kept", kept)
	}
	p.do(command{Do: "seek", Value: -1e300})
	p.do(command{Do: "step", Value: 1})
	p.do(command{Do: "seek", Value: float64(last - 100)})
	if *p.state() == end || !p.paused {
		t.Fatal("scrubbing did not go back and pause")
	}
	if p.play(100, controls{}); *p.state() != end || p.history.newest() != last {
		t.Fatalf("the same input again ends at tick %d and %v, not %d and %v", p.history.newest(), p.state().Position(), last, end.Position())
	}
}

func TestPlayWaitsForAPageThatDoesNotDraw(t *testing.T) {
	p := start(t, hero(t, "extends: cmc"))
	page := openTab(t, p)
	must(t, page.until(func(m message) bool { return m.History != nil }))
	ahead := make(chan int64)
	p.session.post(t.Context(), func() {
		for range 3 * maxUndrawn {
			_, _ = p.session.update(time.Now()) // only a server can fail it
		}
		ahead <- p.session.history.newest()
	})
	if ticks := <-ahead; ticks != maxUndrawn {
		t.Fatalf("played %d ticks for a page that drew none, want %d", ticks, maxUndrawn)
	}
	page.say(`{"do":"drawn","value":30}`)
	must(t, page.until(func(m message) bool { return m.Frame != nil && m.Frame.Sample.Tick > maxUndrawn }))
}

func TestALoopWaitsForAPageThatIsBehind(t *testing.T) {
	p := start(t, hero(t, "extends: cmc"))
	must(t, openTab(t, p).until(func(m message) bool { return m.History != nil }))
	s, shown := p.session, make(chan int64)
	s.post(t.Context(), func() {
		s.input.update(controls{Stick: ahead}, s.set.Set)
		for range 4 * maxUndrawn {
			s.notifyError(s.tick())
		}
		s.input.update(controls{}, s.set.Set)
		s.notifyError(s.toggleLoop())
		from, seen := s.history.shown(), s.status().Played
		for range 3 * maxUndrawn {
			s.handleCommand(s.viewer, command{Do: "drawn", Value: float64(seen)})
			_, _ = s.update(time.Now()) // only a server can fail it
		}
		shown <- s.history.shown() - from
	})
	if ticks := <-shown; ticks != maxUndrawn {
		t.Errorf("showed %d ticks to a page that still draws the first, want %d", ticks, maxUndrawn)
	}
}

func TestGoingToAPlaceMovesBothCharactersWhateverIsGoingOn(t *testing.T) {
	for name, before := range map[string]command{
		"playing": {Do: "play"}, "paused": {Do: "pause"}, "in the past": {Do: "seek", Value: 5}, "behind a network": {Do: "link", Link: linkSettings{RTT: 200}},
	} {
		p := newHarness(t, Options{Set: "parkour", Versus: "cmc", Level: "course"})
		p.play(20, controls{Stick: ahead})
		p.do(before)
		if !p.paused {
			p.play(20, controls{Stick: ahead})
		}
		p.goToPlace("pool")
		want := p.level.Places[p.place].Spawn
		for _, ticks := range []int{0, 30} {
			f := p.play(ticks, controls{Yaw: want.Yaw})
			for _, feet := range []vec{f.Player.Feet, f.Ghost.Feet} {
				if feet[0] != want.Position[0] || feet[1] != want.Position[1] {
					t.Errorf("%s: feet are at %v after %d ticks, want under %v", name, feet, ticks, want.Position)
				}
			}
		}
	}
}

func TestAFallOutOfTheLevelRestarts(t *testing.T) {
	options := hero(t, "extends: cmc")
	options.Level = write(t, filepath.Join(t.TempDir(), "ledge.yaml"), "[{box: {min: [-100, -100, -10], max: [100, 100, 0]}}]")
	p := newHarness(t, options)
	p.play(40, controls{Stick: ahead})
	if f := p.play(300, controls{}); f.Debug.Floor == nil || f.Debug.Position[0] != 0 {
		t.Fatalf("is at %v, want back on the ledge", f.Debug.Position)
	}
}

func TestTheCameraStopsAtAWallAndEasesByTheStepsTaken(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.goToPlace("wall_run")
	p.play(100, controls{Stick: ahead})
	for _, look := range []struct{ yaw, want float64 }{{0, 500}, {-90, 100 - cameraRadius*34}} {
		p.play(0, controls{Yaw: look.yaw, Boom: 500})
		p.status()
		if boom := p.status().Boom; math.Abs(boom-look.want) > 0.01 {
			t.Errorf("at yaw %g the boom is %g cm, want %g", look.yaw, boom, look.want)
		}
	}
	p.goToPlace("stairs")
	if f := p.play(130, controls{Stick: ahead}); f.Stepped < 100 || f.Stepped > f.Sample.Player.Height {
		t.Errorf("stepped %g cm up stairs of %g", f.Stepped, f.Sample.Player.Height)
	}
}

func TestTheDebuggerSaysWhyARuleHolds(t *testing.T) {
	p := newHarness(t, hero(t, `
extends: cmc
vars: {zero: {start: 0}}
define: {broken: "1 / zero"}
probes: {wall: {toward: forward, reach: 20}}
actions:
  bump: {when: "wall.hit && speed < 1", cooldown: 10, do: [{set: {zero: 0}}]}
`))
	p.goToPlace("mantle")
	f := p.play(120, controls{Stick: ahead})
	i := slices.IndexFunc(f.Debug.Rules, func(v ruleStatus) bool { return v.Name == "bump" })
	if v := f.Debug.Rules[i]; !v.Terms[0].Holds || !v.Terms[1].Holds || v.Cause != "cooldown" || v.Cooling < 8 || !slices.Contains(v.Terms[0].Values, namedValue{"wall.hit", true}) {
		t.Errorf("got %+v, want it to hold, cool down and show wall.hit", v)
	}
	if c := f.Debug.Contacts; len(c) != 1 || c[0].Normal != (vec{-1, 0, 0}) || !f.Debug.Probes[0].Hit {
		t.Errorf("contacts %v and probes %v, want the wall", c, f.Debug.Probes)
	}
	_, err := json.Marshal(f)
	must(t, err)
}

func TestEveryBuiltInSetPlaysAtEveryPlace(t *testing.T) {
	for _, set := range defs.BuiltinSets() {
		if strings.Contains(set, "/") {
			continue // a part of one
		}
		p := newHarness(t, Options{Set: set, Versus: "cmc", Level: "course"})
		for _, place := range p.level.Places {
			p.goToPlace(place.Name)
			text, err := json.Marshal(message{Scene: p.scene, Set: describeSet(p.set), Frame: p.play(3, controls{Stick: ahead}), Status: p.status()})
			if err != nil || strings.Contains(string(text), "null") {
				t.Fatalf("%s at %s: the page would get %s (%v)", set, place.Name, text, err)
			}
		}
	}
}

func TestARealGameMapIsPlayable(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	p := newHarness(t, Options{Set: "parkour", Versus: "cmc", Level: filepath.Join(shared, "levels", "zdm2.glb")})
	from := p.state().Position()
	f := p.play(60, controls{Stick: ahead, Yaw: p.level.Spawn().Yaw})
	if ran := p.state().Position().Distance(from); ran < 500 || f.Debug.Floor == nil || len(p.scene.vertices) < 57_000*3*vertexBytes {
		t.Fatalf("ran %g cm onto floor %v, with %d bytes to draw", ran, f.Debug.Floor, len(p.scene.vertices))
	}
}
