// Package progress draws the progress bar of a long command.
package progress

import (
	"cmp"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Bar is a progress bar. One that cannot be drawn is no reason to stop, so it gives no errors.
type Bar struct{ bar *progressbar.ProgressBar }

// Unknown is the total of work that has no known end.
const Unknown = -1

// New returns a bar that is drawn on log, unless it is quiet.
func New(log io.Writer, quiet bool, total int64) Bar {
	redraw := time.Minute // a log keeps every drawing
	if file, ok := log.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		redraw = time.Second / 4
	}
	if quiet {
		log = io.Discard
	}
	return Bar{progressbar.NewOptions64(cmp.Or(total, Unknown), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetWriter(log), progressbar.OptionThrottle(redraw), progressbar.OptionClearOnFinish())}
}

// Set says how much is done, with a few words.
func (b Bar) Set(done int64, words string) {
	b.bar.Describe(words)
	_ = b.bar.Set64(done)
}

// Clear takes the bar away.
func (b Bar) Clear() { _ = b.bar.Clear() }
