package steer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

func protocolPage(t *testing.T) string {
	page, err := os.ReadFile("../../docs/plugin-protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTheProtocolsReadingsHaveTheWidthsThatItsPageGives(t *testing.T) {
	var names []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z_]+)` \\| (\\d) \\|").FindAllStringSubmatch(protocolPage(t), -1) {
		names = append(names, row[1])
		p, err := bridge.NewPlugin("p", []bridge.Description{{Name: "m", MovesBy: motion.Air, Readings: row[1:2]}}, nil)
		if err != nil || strconv.Itoa(p.Modes[0].RowWidth) != row[2] {
			t.Errorf("%s is not %s numbers wide: %v", row[1], row[2], err)
		}
	}
	slices.Sort(names)
	_, err := bridge.NewPlugin("p", []bridge.Description{{Name: "m", MovesBy: motion.Air, Readings: []string{"mood"}}}, nil)
	if !strings.HasSuffix(fmt.Sprint(err), "has "+strings.Join(names, ", ")) {
		t.Errorf("the page has %v, but: %v", names, err)
	}
}

// script holds the page's example of a round, and answers as it says.
type script struct {
	Round struct {
		Batches []struct{ Texts []string }
		Rows    []float64
	}
	Proposals struct{ Rows []float64 }
}

func (*script) Faulted(string) {}

func (s *script) Answer(r *bridge.Round) error {
	if !slices.Equal(r.Rows, s.Round.Rows) || !slices.Equal(r.Batches[0].Texts, s.Round.Batches[0].Texts) {
		return fmt.Errorf("the round is %v", r.Rows)
	}
	r.Answers = s.Proposals.Rows
	return nil
}

func TestTheProtocolsExampleIsWhatTheHostSendsAndTakes(t *testing.T) {
	s := &script{}
	for _, line := range regexp.MustCompile(`(?m)^\{".*$`).FindAllString(protocolPage(t), -1) {
		if err := json.Unmarshal([]byte(line), s); err != nil {
			t.Fatal(err)
		}
	}
	b := mover.NewBuilder("s")
	b.Mode(mover.ModeSpec{Name: "m", Mode: bridge.SingleMode(bridge.NewPlugin("p", []bridge.Description{{
		Name: "m", MovesBy: motion.Free, Readings: []string{"dt", "up"},
		Params: []param.Param{{Name: "lift", Kind: param.KindNumber, Default: "300", Max: 1000}, {Name: "on_pop", Kind: param.KindMode, Default: "falling"}},
		Memory: []bridge.Memory{{Name: "risen", Kind: param.KindNumber, Variable: true}},
		Probes: []bridge.Probe{{Name: "above", Toward: "up", Reach: "20"}},
	}}, s))})
	set, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	scene := movertest.Start(t, set, 50, mover.Spawn{})
	height := scene.Step().Position().Z
	if risen, _ := scene.Read("risen"); height != 6 || risen != 6.0 {
		t.Errorf("it rose %g cm and remembers %v, want 6", height, risen)
	}
}
