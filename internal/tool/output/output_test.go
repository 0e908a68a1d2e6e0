package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAWriteThatFailsHalfWayLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	write := func(text string, err error) error {
		return WriteFile(path, func(w io.Writer) error {
			_, written := io.WriteString(w, text)
			return errors.Join(written, err)
		})
	}
	if err := write("whole", nil); err != nil {
		t.Fatal(err)
	}
	if err := write(string(make([]byte, 1<<20)), io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(data) != "whole" || len(files) != 1 {
		t.Errorf("the file has %d bytes, among %v", len(data), files)
	}
}

func TestValuesReadAsPeopleWriteThem(t *testing.T) {
	for want, value := range map[string]any{"600": 600.0000001, "0": 0.0, "-0.5": -0.5, "-1e-09": -1e-9, "'a b'": "a\x1bb", "true": true} {
		if got := Value(value); got != want {
			t.Errorf("%v reads %q, want %q", value, got, want)
		}
	}
}
