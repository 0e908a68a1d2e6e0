package reach

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
)

// signature begins every route, and so marks the files that may be replaced.
const signature = "# Found by footwork reach"

// Save writes each route into dir as a scenario, and plays the file to prove it. The level and the set
// go by built-in names, or by paths as the user gave them.
func (r *Report) Save(ctx context.Context, loader defs.Loader, dir, levelName, setName string) error {
	head := fmt.Sprintf("version: 1\nset: %s\nlevel: %s\n",
		textfmt.YAML(scenario.RelativeName(dir, setName, defs.BuiltinSets())), textfmt.YAML(scenario.RelativeName(dir, levelName, defs.BuiltinLevels())))
	var taken []string
	for _, p := range r.Places {
		stem := fileStem(p.Name, taken)
		if taken = append(taken, stem); !p.Reached {
			continue
		}
		path := filepath.Join(dir, stem+".yaml")
		if old, err := os.ReadFile(path); err == nil && !bytes.HasPrefix(old, []byte(signature)) { //nolint:gosec // the user names the folder
			return fmt.Errorf("%s: this is not a route that reach wrote, so it was not written over; give --out another folder", path)
		}
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
		if err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, r.search.scenarioOf(p, head))
			return err
		}); err != nil {
			return err
		}
		if err := p.prove(ctx, loader, path); err != nil {
			return err
		}
	}
	return nil
}

// unusableStem matches the empty name, and those that Windows keeps for devices.
var unusableStem = regexp.MustCompile(`(?i)^(|con|prn|aux|nul|com\d|lpt\d)$`)

// fileStem makes a place's name fit for a file on any system, and unlike those that are taken.
func fileStem(name string, taken []string) string {
	base := fmt.Sprintf("%.50s", strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, name))
	stem := base
	for n := 2; unusableStem.MatchString(stem) || slices.ContainsFunc(taken, func(t string) bool { return strings.EqualFold(t, stem) }); n++ {
		stem = fmt.Sprintf("%s_%d", base, n)
	}
	return stem
}

func (p *Place) prove(ctx context.Context, loader defs.Loader, path string) error {
	s, err := loader.LoadScenario(path)
	if err != nil {
		return err
	}
	p.Track = scenario.NewTrack(p.Name, s.Ticks)
	result, err := scenario.Play(ctx, s, scenario.Options{}, func(rows []*scenario.Row) error {
		p.Track.Add(rows[0])
		return nil
	})
	if err != nil {
		return err
	} else if !result.Expectations[0].Held {
		return fmt.Errorf("%s: the route does not play again as it did in the search; footwork run --resim can tell if a mode is at fault", path)
	}
	p.Scenario = filepath.ToSlash(path)
	return nil
}

func (s *search) scenarioOf(p *Place, head string) string {
	decimals := int(math.Ceil(math.Log10(s.TickRate))) + 1 // enough to name a tick
	seconds := func(ticks int) string { return textfmt.Number(float64(ticks)/s.TickRate, decimals) }
	var inputs strings.Builder
	was, now := step{yaw: s.spawn.Yaw}, 0
	for i, st := range p.steps {
		if inputs.WriteString("  - {at: " + seconds(now) + s.changes(was, st) + "}"); len(p.notes[i]) > 0 {
			inputs.WriteString("     # " + textfmt.Sanitize(strings.Join(p.notes[i], ", ")))
		}
		inputs.WriteString("\n")
		was, now = st, now+st.ticks
	}
	if was.moving || was.buttons != 0 {
		inputs.WriteString("  - {at: " + seconds(now) + s.changes(was, step{yaw: was.yaw, pitch: was.pitch}) + "}\n")
	}
	if s.TickRate != 60 {
		head += fmt.Sprintf("tick_rate: %v\n", s.TickRate)
	}
	start := textfmt.YAML(s.From.Name)
	if at := s.spawn.Position; s.set.Shaped() {
		start = fmt.Sprintf("{position: [%v, %v, %v], yaw: %v}", at[0], at[1], at[2], s.spawn.Yaw)
	}
	return fmt.Sprintf("%s with seed %d: from %s to %s.\n%sstart: %s\nduration: %s\n\ninputs:\n%s\nexpect:\n  - eventually: %q\n",
		signature, s.Seed, textfmt.YAML(s.From.Name), textfmt.YAML(p.Name), head, start, seconds(now+s.ticksIn(0.5)), &inputs, p.goal.formula())
}

// changes returns the keys of an input that lead from one step to the next.
func (s *search) changes(was, now step) (text string) {
	if now.pitch != was.pitch {
		text += fmt.Sprintf(", look: {yaw: %v, pitch: %v}", now.yaw, now.pitch)
	} else if now.yaw != was.yaw {
		text += fmt.Sprintf(", look: {yaw: %v}", now.yaw)
	}
	if move := now.local(); move != was.local() || move == (geom.Vec3{}) && was.ticks == 0 {
		text += ", move_local: " + textfmt.Value(move)
	}
	if now.buttons != was.buttons {
		var held []string
		for i, button := range s.set.Buttons() {
			if now.buttons&(1<<i) != 0 {
				held = append(held, textfmt.YAML(button.Name))
			}
		}
		text += ", hold: [" + strings.Join(held, ", ") + "]"
	}
	return text
}
