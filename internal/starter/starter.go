// Package starter writes the files that a new movement set starts from.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/textfmt"
)

var (
	//go:embed files/hero.yaml
	set []byte
	//go:embed files/hero_test.yaml
	scenario []byte
)

// Written names the files that were written.
type Written struct {
	Set      string `json:"set"`
	Scenario string `json:"scenario"`
	Schema   string `json:"schema"`
}

// Write puts a set, a scenario and the schema in a folder, which it makes if need be. If
// the set or the scenario is there already, it writes nothing.
func Write(dir string, schema []byte) (*Written, error) {
	w := &Written{filepath.Join(dir, "hero.yaml"), filepath.Join(dir, "hero_test.yaml"), filepath.Join(dir, "footwork.schema.json")}
	for _, path := range []string{w.Set, w.Scenario} {
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s: this is there already, so nothing was written; name another folder, as in: footwork init movement", path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return w, errors.Join(write(w.Set, set), write(w.Scenario, scenario), write(w.Schema, schema))
}

func write(path string, content []byte) error {
	return atomicfile.Write(path, func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	})
}

func (w *Written) String() string {
	return textfmt.Table("ll", [][]string{
		{"Wrote"},
		{"  " + w.Set, "a movement set"},
		{"  " + w.Scenario, "a scenario that tests it"},
		{"  " + w.Schema, "completion and help, for editors"},
		{"Next"},
		{"  footwork play " + w.Set},
		{"  footwork compare " + w.Set},
		{"  footwork run " + w.Scenario},
	})
}
