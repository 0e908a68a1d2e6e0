package scenario_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/internal/scenario"
)

// onEveryBackend plays a scenario with a recording and replays, and returns what the network cost.
func onEveryBackend(t *testing.T, yaml string) *scenario.Traffic {
	t.Helper()
	s := parse(t, yaml)
	result := played(t, s, scenario.Options{})
	for _, options := range []scenario.Options{
		{Resim: true, Record: new(bytes.Buffer)},
		{Backend: scenario.Rollback, Link: netsim.Conditions{RTT: 100 * time.Millisecond}},
	} {
		want := result.Hash
		if result = played(t, s, options); !result.Passed || result.Hash != want {
			t.Errorf("on %q: %v, with the hash %s for %s", options.Backend, result.Failure(), result.Hash, want)
		}
	}
	if err := played(t, s, scenario.Options{Backend: scenario.Standalone}).Failure(); err != nil {
		t.Error(err)
	}
	return result.Traffic
}

func TestCuesMoveAndTurnPieces(t *testing.T) {
	traffic := onEveryBackend(t, `
duration: 3
start_tick: 100
level:
  - box: {min: [-5000, -5000, -100], max: [5000, 5000, -10]}
  - {name: lift, box: {min: [-200, -200, -10], max: [200, 200, 0]}, motion: {posed: true}}
  - {name: Door, box: {min: [500, 1900, -10], max: [510, 2100, 200]}, motion: {posed: true}}
inputs:
  - {at: 0, do: [{move_piece: {name: lift, offset: [0, 0, 300], duration: 1}}]}
  - {at: 0.5, do: [{move_piece: {name: lift, offset: [0, 0, -100], duration: 0.5}}]}
  - {at: 1, do: [{move_piece: {name: lift, turn: 90, about: [-100, 0, 0], duration: 1}}]}
  - {at: 2, do: [{move_piece: {name: lift, duration: 1}}]}
characters:
  - name: rider
    expect:
      - {at: 0.5, that: "abs(feet.z - 152.15) < 0.01"}
      - {at: 2, that: "distance(feet, vec(-100, 100, 202.15)) < 0.01 && abs(yaw - 90) < 0.01"}
      - finally: "distance(feet, vec(0, 0, 2.15)) < 0.01"
  - {name: bystander, start: [0, -2000, 80.15]}
  - name: walker
    start: {feet: [0, 2000, -10]}
    inputs: [{at: 0, move: [1, 0, 0]}, {at: 2, do: [{move_piece: {name: door, turn: 90, about: [505, 1900, 0], offset: [0, 0, 300]}}]}]
    expect:
      - {at: 2, that: "position.x < 470"}
      - finally: "position.x > 800 && character('rider').grounded && character('Bystander').position.y == -2000"
`)
	if traffic.Corrections != 0 {
		t.Errorf("%d corrections", traffic.Corrections)
	}
}

func TestSurfacesArePredicted(t *testing.T) {
	traffic := onEveryBackend(t, `
duration: 2
set: {extends: cmc, surfaces: {belt: {velocity: [200, 0, 0]}, grate: {one_way: true}}}
level:
  - {box: {min: [-900, -900, -100], max: [900, 900, 0]}, tag: belt}
  - {box: {min: [100, -900, 10], max: [900, 900, 60]}, tag: grate}
start: {feet: [0, 0, 0]}
inputs: [{at: 1, tap: [jump]}]
expect: [{finally: "ground.tag == 'grate'"}, {no_finding: overlap}, {no_finding: tunnel}]
`)
	if traffic.Corrections != 0 {
		t.Errorf("%d corrections", traffic.Corrections)
	}
}

func TestANavWalkerRidesAConveyorAndStaysOnAOneWaySurface(t *testing.T) {
	result := played(t, parse(t, `
duration: 2
set: {extends: cmc, modes: {nav_walking: {type: nav_walking}}, surfaces: {both: {velocity: [200, 0, 0], one_way: true}}}
level: [{ramp: {min: [-900, -900, -300], max: [900, 900, 300]}, tag: both}]
start: {feet: [0, 0, 2], mode: nav_walking}
inputs: [{at: 1, do: [{set_mode: walking}]}]
expect: [{at: 1, that: "mode == 'nav_walking'"}, {always: grounded, after: 0.1}, {finally: "abs(position.x - 400) < 7"}]
`), scenario.Options{})
	if !result.Passed {
		t.Error(result.Failure())
	}
}

func TestAShoveLandsOnceOnEveryBackend(t *testing.T) {
	onEveryBackend(t, `
duration: 2
characters:
  - name: bully
    set:
      extends: cmc
      probes: {ahead: {toward: forward, reach: 300, characters: true}}
      actions: {shove: {when: pressed.sprint, do: [{affect: {probe: ahead, launch: [300, 0, 490]}}]}}
    inputs: [{at: 0.5, tap: [sprint]}]
    expect: [{at: 1, that: "character('victim').mode == 'falling' && character('victim').velocity.x == 300"}]
  - {name: victim, start: [200, 0, 90.15], expect: [{eventually: "happened('affected')"}, {finally: "abs(position.x - 511) < 10"}]}
`)
}

func TestAShapeStartsOnItsOwnFeet(t *testing.T) {
	result := played(t, parse(t, `
duration: 0.5
expect: [{always: "grounded && feet.z > 0 && feet.z < 2.4", after: 0.02}]
characters:
  - {set: {extends: cmc, shape: {sphere: {radius: 30}}}}
  - {set: {extends: cmc, shape: {box: {length: 200, width: 200, height: 500}}}, start: {feet: [900, 0, 0]}}
`), scenario.Options{})
	if !result.Passed {
		t.Error(result.Failure())
	}
}
