// Package output holds the rules that every command follows for what it prints and writes.
package output

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/atomicfile"
	"github.com/footwork-go/footwork/internal/scenario"
)

// Result writes a command's result, as one line of JSON or else as its text.
func Result(w io.Writer, asJSON bool, result fmt.Stringer) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := io.WriteString(w, result.String())
	return err
}

// Warning writes what is doubtful in a file as compilers do, so that editors find the line.
func Warning(p defs.Problem) string {
	p.Message = "warning: " + p.Message
	return p.String()
}

// CheckPaths refuses to write a report or a recording under the name of a set, a scenario
// or a mesh, as happens when a flag's value is left out and it takes the next argument.
func CheckPaths(paths ...string) error {
	for _, path := range paths {
		if slices.Contains([]string{".yaml", ".yml", ".obj", ".gltf", ".glb"}, strings.ToLower(filepath.Ext(path))) {
			return fmt.Errorf("%s: this is the name of a file to read, so it was not written over; put the name of the file to write after the flag", path)
		}
	}
	return nil
}

// WithTrace calls play with a trace for a path, whose name gives the format. The path "-"
// is stdout, and an empty one gives a nil trace. A file is kept only if play succeeds.
func WithTrace(path string, stdout io.Writer, play func(scenario.Trace) error) error {
	if path == "" {
		return play(nil)
	}
	format, err := scenario.TraceFormat(path)
	if err != nil {
		return err
	}
	if path == "-" {
		buffered := bufio.NewWriter(stdout)
		return cmp.Or(play(format(buffered)), buffered.Flush())
	}
	return atomicfile.Write(path, func(w io.Writer) error { return play(format(w)) })
}
