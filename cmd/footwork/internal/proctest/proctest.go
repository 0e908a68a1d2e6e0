// Package proctest is for tests that change a limit of their whole process. A limit on the size of
// files, for one, would also cut short the log that go test has the process keep.
package proctest

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// Delegate runs a test again in a process of its own, and reports that it has. In that process it reports false.
func Delegate(t *testing.T) bool {
	t.Helper()
	const variable = "FOOTWORK_DELEGATED_TEST"
	if os.Getenv(variable) == t.Name() {
		return false
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^"+t.Name()+"$") //nolint:gosec // it is this program
	child.Env = append(os.Environ(), variable+"="+t.Name())
	if output, err := child.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS: "+t.Name())) {
		t.Fatalf("in its own process: %v\n%s", err, output)
	}
	return true
}
