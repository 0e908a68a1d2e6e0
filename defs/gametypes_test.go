package defs_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// A game's own type in each role. Each has a parameter and a memory.

type balloonMode struct {
	motion.Steering `defaults:"moves_by=free"`
	Lift            mover.Value[float64] `unit:"cm/s²" default:"100" min:"0" help:"How quickly it gathers speed."`
	Speed           mover.Memory[float64]
}

func (m *balloonMode) Propose(t *mover.Tick) mover.Proposal {
	speed := m.Speed.Of(t)
	*speed += geom.Mul(m.Lift.Get(t), t.DT())
	return mover.Proposal{Velocity: t.Up().Scale(*speed)}
}

type leashMove struct {
	mover.Layer `defaults:"duration=-1"`
	Length      float64 `unit:"cm" default:"100" help:"How far it pulls."`
	Pulled      mover.Memory[float64]
}

func (m *leashMove) Propose(t *mover.Tick, _ mover.Progress) (mover.Proposal, mover.Status) {
	pulled := m.Pulled.Of(t)
	if *pulled >= m.Length {
		return mover.Proposal{}, mover.Finished
	}
	*pulled += 10
	return mover.Proposal{Velocity: t.Forward().Scale(10 / t.DT())}, mover.Running
}

type ratchetEffect struct {
	Step  float64 `unit:"°" shorthand:"" help:"How much further it turns each time."`
	Times mover.Memory[float64]
}

func (e *ratchetEffect) Apply(t *mover.Tick) {
	*e.Times.Of(t)++
	t.Face(*e.Times.Of(t) * e.Step)
}

type wearModifier struct {
	Loss float64 `unit:"cm/s" max:"500" help:"The top speed that each use costs."`
	Uses mover.Memory[float64]
}

func (m *wearModifier) Start(t *mover.Tick) { *m.Uses.Of(t)++ }

func (m *wearModifier) Modify(t *mover.Tick, s *mover.Settings) {
	s.MaxWalkSpeed -= geom.Mul(m.Loss, *m.Uses.Of(t))
}

func withGameTypes(t *testing.T, namesAndTexts ...string) defs.Loader {
	t.Helper()
	loader := playtest.Loader(namesAndTexts...)
	loader.Registry = defs.NewRegistry()
	playtest.Must(t, errors.Join(
		loader.Registry.AddMode("balloon", "Rises.", &balloonMode{}),
		loader.Registry.AddMove("leash", "Pulls forward.", &leashMove{}),
		loader.Registry.AddEffect("ratchet", "Turns.", &ratchetEffect{}),
		loader.Registry.AddModifier("wear", "Slows.", &wearModifier{}),
	))
	return loader
}

func TestAGamesOwnTypesRunFromYAMLAndRollBack(t *testing.T) {
	s, err := withGameTypes(t, "hero.yaml", `
extends: cmc
modes: {floating: {type: balloon, lift: "settings.max_walk_speed / 2"}}
modifiers: {worn: {type: wear, loss: 100, while: input.sprint}}
actions:
  pull: {do: [{layer: {type: leash, length: 200, finish: set}}]}
  turn: {do: [{ratchet: 30}]}`, "test.yaml", `
set: hero.yaml
duration: 3
level: [{box: {min: [-1000, -1000, -100], max: [1000, 1000, 0]}}]
start: {position: [0, 0, 90.15]}
inputs:
  - {at: 0, do: [{trigger: pull}]}
  - {at: 0.5, do: [{trigger: pull}], tap: [sprint]}
  - {at: 1, do: [{trigger: turn}, {trigger: turn}], hold: [sprint]}
  - {at: 2, do: [{set_mode: floating}], hold: []}
expect:
  - {at: 1.5, that: "abs(position.x - 400) < 0.01 && yaw == 60 && settings.max_walk_speed == 400"}
  - finally: "abs(vertical_speed - 300) < 0.01"`).LoadScenario("test.yaml")
	playtest.Must(t, err)
	result, err := scenario.Play(t.Context(), s, scenario.Options{Resim: true})
	playtest.Must(t, err)
	playtest.Must(t, result.Failure())
}

func TestAGamesOwnTypesAreCheckedAndInTheSchema(t *testing.T) {
	loader := withGameTypes(t, "hero.yaml", `extends: cmc
modes: {floating: {type: balloon, lift: -1}}
modifiers: {worn: {type: wear, loss: 600}}
actions:
  pull: {do: [{layer: {type: leash, reach: 200}}]}
  turn: {do: [{ratchet: fast}]}`)
	_, err := loader.LoadSet("hero.yaml")
	for _, line := range []string{"2", "3", "5", "6"} {
		if err == nil || !strings.Contains(err.Error(), "hero.yaml:"+line+":") {
			t.Errorf("line %s is not among the problems:\n%v", line, err)
		}
	}
	schema := string(defs.Schema(loader.Registry))
	for _, help := range []string{"How quickly it gathers speed.", "How far it pulls.", "How much further it turns each time.", "The top speed that each use costs."} {
		if !strings.Contains(schema, help) {
			t.Errorf("the schema lacks %q", help)
		}
	}
}
