package effects_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const brawler = `
probes:
  foe: {toward: forward, reach: 1000, characters: true, shape: ray}
vars: {log: 0, felt: 0, landings: 0, mark: 0}
actions:
  throw: {do: [{affect: {probe: foe, launch: "forward * 300 + up * 400"}}]}
  shove: {do: [{affect: foe, push: "forward * 300"}]}
  strike: {when: input.sprint, do: [{affect: {probe: foe, trigger: struck, with: {by: mark}}}]}
  struck: {params: {by: 0}, do: [{set: {log: "log * 10 % 1e12 + by"}}]}
  quarrel: {do: [{affect: {probe: foe, trigger: quarrel}}]}
  feel: {when: "happened('affected')", do: [{set: {felt: felt + 1}}]}
  count: {when: landed, do: [{set: {landings: landings + 1}}]}
`

// facing joins a character at a yaw and a distance from the origin, which it faces.
func facing(t *testing.T, sim *mover.Sim, set *mover.Set, yaw, distance float64) *mover.Component {
	t.Helper()
	sin, cos := geom.SinCos(yaw)
	c, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{cos * distance, sin * distance, playtest.Height}, Yaw: yaw + 180})
	playtest.Must(t, err)
	return c
}

func reads(t *testing.T, c *mover.Component, name string, want float64) {
	t.Helper()
	if got, _ := c.Read(name); got != want {
		t.Errorf("%s of character %d is %v, want %v", name, c.ID(), got, want)
	}
}

func TestAnotherIsLaunchedOrPushedInTheSameTick(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		for action, want := range map[string]geom.Vec3{"throw": {X: 300, Z: 400}, "shove": {X: 300}} {
			scene := playtest.Start(t, hz, brawler)
			other := facing(t, scene.Sim, playtest.Set(t, ""), 0, 200)
			playtest.Must(t, scene.Trigger(action, nil))
			scene.Step()
			playtest.Near(t, "the velocity after a "+action, other.State().Velocity(), want, 1e-9)
			e := other.Events()[0]
			if by, _ := mover.CharacterOf(e.Body); e.Kind != mover.EventAffected || by != scene.ID() || other.Grounded() != (want.Z == 0) {
				t.Errorf("after a %s it is %s, with the events %+v", action, other.Mode(), other.Events())
			}
		}
	})
}

func TestTwoThatStrikeEachOtherAreBothStruckOnce(t *testing.T) {
	scene := playtest.Start(t, 60, brawler)
	other := facing(t, scene.Sim, scene.Set(), 0, 200)
	var before, after mover.Snapshot
	scene.Step()
	scene.Sim.Save(&before)
	for range 2 {
		playtest.Must(t, scene.Sim.Restore(&before))
		for i, c := range []*mover.Component{scene.Component, other} {
			playtest.Must(t, c.SetVar("mark", i+1))
			playtest.Must(t, c.Trigger("strike", nil))
		}
		scene.Step()
		scene.Sim.Save(&after)
		playtest.Must(t, scene.Sim.Restore(&after))
		scene.Wait(0.1)
		reads(t, scene.Component, "log", 2)
		reads(t, other, "log", 1)
		reads(t, other, "felt", 1)
	}
}

func TestBeingAffectedRepeatsNoRuleOfTheTick(t *testing.T) {
	scene := playtest.Start(t, 60, brawler)
	other := facing(t, scene.Sim, scene.Set(), 0, 200)
	other.Launch(mgl64.Vec3{0, 0, 100})
	scene.Hold(mover.Sprint, true)
	scene.Wait(0.5)
	reads(t, other, "landings", 1)
	reads(t, other, "felt", 30)
	if n := testing.AllocsPerRun(20, func() { _ = scene.Sim.Advance(mover.Second / 60) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestAffectsComeInOrderOfIDUpToTheLimitForAnyWorkers(t *testing.T) {
	set, pool := playtest.Set(t, brawler), workers.New(4)
	defer pool.Close()
	for _, options := range []mover.Options{{}, pool.Options()} {
		w, err := world.New(movertest.Floor())
		playtest.Must(t, err)
		sim := mover.NewSim(w, options)
		target := facing(t, sim, set, 0, 0)
		for i := range 75 { // every fourth strikes, so that all workers have some
			c := facing(t, sim, set, float64(i+1)*4.7, 900)
			playtest.Must(t, c.SetVar("mark", i/4%10))
			c.Hold(mover.Sprint, i%4 == 0)
		}
		playtest.Must(t, sim.Advance(mover.Second/60))
		reads(t, target, "log", 456789012345)
		if e := target.Events(); len(e) != mover.MaxAffects+1 || e[mover.MaxAffects].Kind != mover.EventRefused {
			t.Errorf("the events are %+v", e)
		}
	}
}

func TestAChainOfAnswersEnds(t *testing.T) {
	scene := playtest.Start(t, 60, brawler)
	other := facing(t, scene.Sim, scene.Set(), 0, 200)
	playtest.Must(t, scene.Trigger("quarrel", nil))
	scene.Step()
	var kinds []mover.EventKind
	for _, e := range other.Events() {
		kinds = append(kinds, e.Kind)
	}
	if !slices.Equal(kinds, []mover.EventKind{mover.EventAffected, mover.EventAffected, mover.EventRefused}) {
		t.Errorf("the other's events are %v", kinds)
	}
}
