package soak

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
)

// Save writes a scenario for each finding into dir, which fails for as long as the fault is there.
// It replaces no file. The level and the set go by built-in names, or by paths as the user gave them.
func (r *Report) Save(dir, levelName, setName string, set *mover.Set) error {
	take := defs.Take{Level: scenario.RelativeName(dir, levelName, defs.BuiltinLevels()), Set: scenario.RelativeName(dir, setName, defs.BuiltinSets())}
	for _, f := range r.Findings {
		text, err := f.repro.scenario(take, set, f.Kind)
		if err = cmp.Or(err, os.MkdirAll(dir, 0o750)); err != nil {
			return err
		}
		text = fmt.Sprintf("# Found by footwork soak with seed %d (%s): %s.\n%s", r.Seed, f.Kind, f.Detail, text)
		if f.Scenario, err = saveNumbered(filepath.Join(dir, string(f.Kind)), text); err != nil {
			return err
		}
	}
	return nil
}

// scenario returns the text of a file. The take gives its level and set.
func (s repro) scenario(take defs.Take, set *mover.Set, kind detect.Kind) (string, error) {
	var head, characters string
	take.TickRate, take.StartTick = s.tickRate, int64(s.startTick)
	for bot := range s.spawns {
		take.Spawn, take.Inputs = s.spawns[bot], s.inputs[bot]
		if s.exact != nil {
			take.Exact = &s.exact[bot]
		}
		text, err := take.Scenario(set)
		if err != nil {
			return "", err
		}
		var own string
		head, own, _ = strings.Cut(string(text), "\nstart:")
		if own = "\nstart:" + strings.TrimSuffix(own, "\n"); bot == s.subject {
			own += "\nexpect:\n  - no_finding: " + string(kind)
		}
		if len(s.spawns) == 1 {
			return head + own + "\n", nil
		}
		characters += fmt.Sprintf("\n  - name: bot%d%s", bot+1, strings.ReplaceAll(own, "\n", "\n    "))
	}
	return head + "\ncharacters:" + characters + "\n", nil
}

// saveNumbered writes text to the first STEM-N.yaml that is free, unless one before it already holds that text.
func saveNumbered(stem, text string) (string, error) {
	for n := 1; ; n++ {
		path := fmt.Sprintf("%s-%d.yaml", stem, n)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // the user names the folder, and the umask the mode
		if errors.Is(err, fs.ErrExist) {
			if old, _ := os.ReadFile(path); string(old) == text { //nolint:gosec // likewise
				return path, nil
			}
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.WriteString(text)
		if err = cmp.Or(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path)) // part of a scenario could pass
		}
		return path, nil
	}
}
