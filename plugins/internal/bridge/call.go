package bridge

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// maxNumber bounds what a plugin may answer: the tick takes no velocity beyond it.
const maxNumber = 1e9

// call is a Round with the characters that it is about.
type call struct {
	Round
	grouped, rest []*mover.Request
	requests      []*mover.Request // a request for each row
	casts         []uint8          // made so far, by row
	answerWidth   int              // of all rows together
}

func modeOf(r *mover.Request) *Mode { return r.Mode.(*Mode) }

// group puts requests for the same mode next to each other.
func (c *call) group(requests []*mover.Request) {
	c.grouped = c.grouped[:0]
	for len(requests) > 0 {
		mode, rest := modeOf(requests[0]), c.rest[:0]
		for _, r := range requests {
			if modeOf(r) == mode {
				c.grouped = append(c.grouped, r)
			} else {
				rest = append(rest, r)
			}
		}
		c.rest, requests = rest, rest
	}
}

// pack makes a round of as many of the requests as fit.
func (c *call) pack(requests []*mover.Request) {
	if c.Cast == nil {
		c.Cast = c.cast
	}
	c.Batches, c.Rows, c.Answers, c.Notes, c.answerWidth = c.Batches[:0], c.Rows[:0], c.Answers[:0], c.Notes[:0], 0
	var mode *Mode
	n := 0
	for ; n < len(requests) && max(len(c.Rows), c.answerWidth) < maxRoundNumbers; n++ {
		if next := modeOf(requests[n]); next != mode {
			mode = next
			c.Batches = append(c.Batches, Batch{Mode: mode.layout, Texts: mode.texts})
		}
		c.Batches[len(c.Batches)-1].Count++
		start := len(c.Rows)
		c.Rows = Extend(c.Rows, mode.layout.RowWidth)
		mode.pack(requests[n].Tick, c.Rows[start:])
		c.answerWidth += mode.layout.AnswerWidth
	}
	c.requests, c.casts = requests[:n], Extend(c.casts[:0], n)
	clear(c.casts)
}

func (c *call) cast(q Cast) (mover.ProbeResult, error) {
	if q.Row < 0 || q.Row >= len(c.requests) {
		return mover.ProbeResult{}, fmt.Errorf("it asked for a cast for row %d of %d", q.Row, len(c.requests))
	}
	if c.casts[q.Row] == MaxCasts {
		return mover.ProbeResult{}, ErrTooManyCasts
	}
	c.casts[q.Row]++
	spec := mover.ProbeSpec{Ray: q.Ray, Start: mover.Const(q.Start), Toward: mover.Const(q.Toward), Reach: mover.Const(q.Reach)}
	return c.requests[q.Row].Tick.Cast(&spec), nil
}

// ErrTooManyCasts says that one proposal went past [MaxCasts].
var ErrTooManyCasts = errors.New("it asked for more than 32 casts in one proposal")

func (c *call) failAll(reason string) {
	for i, r := range c.requests {
		if i > 0 && r.Mode == c.requests[i-1].Mode {
			r.Fault = c.requests[i-1].Fault
		} else {
			fail(r, reason)
		}
	}
}

func fail(r *mover.Request, reason string) {
	r.Fault = "plugin " + modeOf(r).plugin.Name + ": " + reason
}

// Truncate cuts a plugin's own words to a length that suits an event.
func Truncate(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxText)], "") }

// apply hands out the answers that are sound. It returns what was wrong with one that
// was not, if any. Nothing of such an answer reaches its character.
func (c *call) apply() (reason string) {
	if reason = c.checkShape(); reason != "" {
		c.failAll(reason)
		return reason
	}
	for i := range c.Notes {
		if problem := checkNote(&c.Notes[i]); problem != "" {
			reason = problem
			fail(c.requests[c.Notes[i].Row], reason)
		}
	}
	answers := c.Answers
	for _, r := range c.requests {
		mode := modeOf(r)
		answer := answers[:mode.layout.AnswerWidth]
		if answers = answers[len(answer):]; r.Fault != "" {
			continue
		}
		if problem := mode.layout.checkAnswer(answer); problem != "" {
			reason = problem
			fail(r, reason)
			continue
		}
		r.Proposal = mover.Proposal{Velocity: Vec(answer), Acceleration: Vec(answer[3:]), Turn: answer[6]}
		mode.storeMemory(r.Tick, answer[ProposalWidth:])
	}
	c.applyNotes()
	return reason
}

func (c *call) checkShape() string {
	if len(c.Answers) != c.answerWidth {
		return fmt.Sprintf("it answered %d rows with %d numbers, but they need %d", len(c.requests), len(c.Answers), c.answerWidth)
	}
	for i := range c.Notes {
		if row := c.Notes[i].Row; row < 0 || row >= len(c.requests) {
			return fmt.Sprintf("it sent a note for row %d of %d", row, len(c.requests))
		}
	}
	return ""
}

func checkNote(n *Note) string {
	switch {
	case n.Fault != "":
		return Truncate(n.Fault)
	case len(n.Event) > maxText || len(n.NextMode) > maxText:
		return fmt.Sprintf("it named an event or a mode with over %d bytes", maxText)
	case !geom.Finite(n.Value) || !n.Point.Finite():
		return fmt.Sprintf("its event %q holds a number that is not finite", n.Event)
	case !(n.Spin.Len() <= maxNumber):
		return fmt.Sprintf("it answered %v for spin", n.Spin)
	case !(max(math.Abs(n.Pitch), math.Abs(n.Roll)) <= maxNumber):
		return fmt.Sprintf("it answered %g for pitch and %g for roll", n.Pitch, n.Roll)
	}
	return ""
}

func (l *Layout) checkAnswer(answer []float64) string {
	for i, x := range answer {
		if math.Abs(x) <= maxNumber || i >= ProposalWidth && geom.Finite(x) {
			continue
		}
		return fmt.Sprintf("it answered %g for %s", x, l.answerName(i))
	}
	return ""
}

func (l *Layout) answerName(i int) string {
	name := [...]string{"velocity", "acceleration", "turn"}[min(i/3, 2)]
	for _, m := range l.Memory {
		if l.columns[m.Name].at-l.memoryAt <= i-ProposalWidth {
			name = m.Name
		}
	}
	return name
}

func (c *call) applyNotes() {
	for i := range c.Notes {
		n := &c.Notes[i]
		r := c.requests[n.Row]
		if r.Fault != "" {
			continue
		}
		if n.Event != "" {
			r.Tick.Emit(mover.Event{Kind: mover.EventCustom, Name: n.Event, Value: n.Value, Point: n.Point})
		}
		if n.NextMode != "" {
			r.Tick.SetMode(n.NextMode)
		}
		if !n.Spin.IsZero() {
			r.Proposal.Spin = n.Spin
		}
		if n.Tilts {
			r.Tick.SetTilt(mover.TiltOf(n.Pitch, n.Roll))
		}
	}
}
