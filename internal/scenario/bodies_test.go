package scenario_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/scenario"
)

const twoBodies = `
ticks: 90
level:
  - box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}
  - {name: =crate, box: {min: [200, -30, 0], max: [260, 30, 60]}, yaw: 30, body: {mass: 20}}
  - {sphere: {center: [0, 900, 200], radius: 30}, body: {mass: 2}}
`

func TestTracesAndResultsTellOfNamedBodies(t *testing.T) {
	var table bytes.Buffer
	s := parse(t, twoBodies+"characters: [{start: [0, 0, 90.15]}, {start: [0, 200, 90.15]}]")
	result := played(t, s, scenario.Options{}, scenario.CSV(&table))
	lines := strings.Split(strings.TrimSpace(traced(t, s, scenario.Options{})), "\n")
	var first, second scenario.Row
	if err := json.Unmarshal([]byte(lines[0]), &first); err != nil || json.Unmarshal([]byte(lines[1]), &second) != nil || len(lines) != 2*91 {
		t.Fatalf("%d lines: %v", len(lines), err)
	}
	if len(first.Named) != 1 || first.Named[0].Position != [3]float64{230, 0, 30} || first.Named[0].Asleep || second.Named != nil {
		t.Errorf("the first tick has %+v and %+v", first.Bodies, second.Bodies)
	}
	if len(result.Named) != 1 || !result.Named[0].Asleep || result.Named[0].Yaw < 29.9 || result.Named[0].Yaw > 30.1 || result.BodiesHash == first.BodiesHash {
		t.Errorf("the result has %+v", result.Bodies)
	}
	rows, err := csv.NewReader(&table).ReadAll()
	if err != nil || len(rows) != 1+3*91 || strings.Join(rows[len(rows)-1][:4], " ") != "'=crate 90 1.5 sleeping_body" {
		t.Errorf("%d rows end in %q: %v", len(rows), rows[len(rows)-1], err)
	}
}

func TestTheHashCoversABodyThatNobodyTouches(t *testing.T) {
	one, other := played(t, parse(t, twoBodies), scenario.Options{}), played(t, parse(t, strings.Replace(twoBodies, "900", "901", 1)), scenario.Options{})
	if one.Hash == other.Hash || one.Final[0].Hash != other.Final[0].Hash {
		t.Errorf("the runs have the hashes %s and %s, and their characters %s and %s", one.Hash, other.Hash, one.Final[0].Hash, other.Final[0].Hash)
	}
}

func TestARunWithNoBodiesSaysNothingOfThem(t *testing.T) {
	s := parse(t, "\nticks: 2")
	result, _ := json.Marshal(played(t, s, scenario.Options{}))
	if text := string(result) + traced(t, s, scenario.Options{}); strings.Contains(text, "bodies") {
		t.Error(text)
	}
}

func TestFindingsFollowBodiesThatMoveComeAndGo(t *testing.T) {
	result := played(t, parse(t, `
duration: 3
level:
  - box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}
  - {name: wall, box: {min: [200, -300, 0], max: [260, 300, 300]}, body: {mass: 9000}}
  - {box: {min: [400, -40, 0], max: [480, 40, 80]}, body: {mass: 20}}
inputs: [{at: 0, move: [1, 0, 0], do: [{remove_body: wall}]}]
expect: [{no_finding: overlap}, {no_finding: tunnel}, {finally: position.x > 800}]
`), scenario.Options{})
	if err := result.Failure(); err != nil {
		t.Error(err)
	}
}
