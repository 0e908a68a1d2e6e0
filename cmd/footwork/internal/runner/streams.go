package runner

import (
	"bufio"
	"errors"
	"io"

	"github.com/footwork-go/footwork/internal/atomicfile"
)

// streams are the files that are written while a scenario runs.
type streams struct {
	stdout  io.Writer
	files   []*atomicfile.File
	commits []func() error
	err     error // of opening them
}

// open starts a file, or standard output for the name "-".
func (s *streams) open(name string) io.Writer {
	if name == "-" {
		buffered := bufio.NewWriter(s.stdout)
		s.commits = append(s.commits, buffered.Flush)
		return buffered
	}
	file, err := atomicfile.Create(name)
	if err != nil {
		s.err = errors.Join(s.err, err)
		return io.Discard
	}
	s.files, s.commits = append(s.files, file), append(s.commits, file.Commit)
	return file
}

func (s *streams) commit() (err error) {
	for _, commit := range s.commits {
		err = errors.Join(err, commit())
	}
	return err
}

func (s *streams) discard() {
	for _, file := range s.files {
		file.Discard()
	}
}
