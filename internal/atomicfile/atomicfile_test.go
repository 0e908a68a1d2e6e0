package atomicfile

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
		return Write(path, func(w io.Writer) error {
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

func TestALogIsUnderItsNameAtOnceUnlessThatWouldLoseAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.rec")
	for _, size := range []int{100_000, 200_000} {
		f, err := CreateLog(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := f.Write(make([]byte, size)); err != nil {
			t.Fatal(err)
		}
		if during, _ := os.ReadFile(path); len(during) != 100_000 {
			t.Errorf("while %d bytes are being written, a crash would leave %d", size, len(during))
		}
		err = f.Commit()
		f.Discard()
		if after, _ := os.ReadFile(path); err != nil || len(after) != size {
			t.Errorf("%d of %d bytes are left: %v", len(after), size, err)
		}
	}
}
