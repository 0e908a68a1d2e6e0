package report

import (
	"io"

	"github.com/footwork-go/footwork/defs"
)

func Levels(w io.Writer, levels []*defs.Level) error { return nil }
