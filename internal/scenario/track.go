package scenario

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// maxSamples is about how many samples a track keeps, however long the run.
const maxSamples = 3000

// Track is one character's run, thinned out enough to draw.
type Track struct {
	Name     string
	Samples  []Sample
	Spans    []Span
	Distance float64 // along its path, teleports left out
	TopSpeed float64
	Jumps    int

	stride    int64
	last      Sample
	teleports int64
}

// Sample is one moment of a track.
type Sample struct {
	Time       float64
	Feet       geom.Vec3
	Speed      float64      // across the up axis
	Shape      *world.Shape // nil for a plain capsule
	Teleported bool         // it got here by a teleport
}

// Span is a stretch of time in one mode.
type Span struct {
	Mode     mover.ModeName
	From, To float64
}

// NewTrack returns an empty track for a run of that many ticks.
func NewTrack(name string, ticks int64) *Track {
	return &Track{Name: name, stride: ticks/maxSamples + 1}
}

// Add takes in the next row.
func (t *Track) Add(row *Row) {
	s := row.state
	now := Sample{Time: row.Time, Feet: s.Feet(), Speed: s.Velocity().Flatten(s.Up()).Len()}
	if s.Shaped() {
		now.Shape = new(s.Shape())
	}
	if row.Tick > 0 {
		if now.Teleported = s.Teleports() != t.teleports; !now.Teleported {
			t.Distance += now.Feet.Distance(t.last.Feet)
		}
	}
	// The newest sample stays only if it is due, or is an end of a teleport.
	if n := len(t.Samples); n > 2*maxSamples || n > 1 && (row.Tick-1)%t.stride != 0 && !now.Teleported && !t.last.Teleported {
		t.Samples = t.Samples[:n-1]
	}
	t.Samples, t.last, t.teleports, t.TopSpeed = append(t.Samples, now), now, s.Teleports(), max(t.TopSpeed, now.Speed)
	for _, e := range row.Events {
		if e.Kind == mover.EventJumped {
			t.Jumps++
		}
	}
	t.extendSpans(row)
}

// extendSpans gives each tick to the mode that it ended in.
func (t *Track) extendSpans(row *Row) {
	n := len(t.Spans)
	switch {
	case n == 0:
		t.Spans = append(t.Spans, Span{Mode: row.Mode})
	case t.Spans[n-1].Mode != row.Mode && (row.Tick%t.stride == 0 || n < maxSamples):
		t.Spans = append(t.Spans, Span{row.Mode, t.Spans[n-1].To, row.Time})
	default:
		t.Spans[n-1].To = row.Time
	}
}
