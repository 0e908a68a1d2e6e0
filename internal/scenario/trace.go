package scenario

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Row is one character after one tick. Row 0 is the start.
type Row struct {
	Character  string         `json:"character"`
	Tick       int64          `json:"tick"`
	Time       float64        `json:"time"`
	Mode       mover.ModeName `json:"mode"`
	Position   [3]float64     `json:"position"`
	Velocity   [3]float64     `json:"velocity"`
	Yaw        float64        `json:"yaw"`
	Rotation   [4]float64     `json:"rotation,omitzero"` // x, y, z, w
	Grounded   bool           `json:"grounded"`
	HalfHeight float64        `json:"half_height"`
	Vars       map[string]any `json:"vars"` // variables and named formulas
	Events     []Event        `json:"events"`
	Hash       string         `json:"hash"`
	Bodies                    // in the first row of each tick only

	state *mover.State // until the next tick
	sim   *mover.Sim   // of a run
}

// Event is a [mover.Event] in a trace, with only the fields that it fills.
type Event struct {
	Kind   mover.EventKind `json:"kind"`
	Name   string          `json:"name,omitzero"`
	Detail string          `json:"detail,omitzero"`
	Value  float64         `json:"value,omitzero"`
	Point  [3]float64      `json:"point,omitzero"`
	Normal [3]float64      `json:"normal,omitzero"`
	Body   world.BodyID    `json:"body,omitzero"`
}

// plainValue turns a formula's vector into a list, as files write it.
func plainValue(value any) any {
	if v, ok := value.(geom.Vec3); ok {
		return [3]float64(v.MGL())
	}
	return value
}

// partsOf never gives -0.
func partsOf(q geom.Quat) [4]float64 { return [4]float64{q.X + 0, q.Y + 0, q.Z + 0, q.W + 0} }

// HashText writes a hash as traces do.
func HashText(hash uint64) string { return fmt.Sprintf("%016x", hash) }

// NewRow describes a character as it is now.
func NewRow(name string, tick int64, time mover.Time, c *mover.Component, events []mover.Event) *Row {
	s := c.State()
	row := &Row{
		name, tick, time.Seconds(), c.Mode(), s.Position().MGL(), s.Velocity().MGL(), s.Yaw(), partsOf(s.Rotation()),
		s.Grounded(), s.HalfHeight(), readVars(c), make([]Event, len(events)), HashText(c.Hash()), Bodies{}, s, nil,
	}
	for i, e := range events {
		row.Events[i] = Event{e.Kind, e.Name, e.Detail, e.Value, e.Point.MGL(), e.Normal.MGL(), e.Body}
	}
	return row
}

func readVars(c *mover.Component) map[string]any {
	vars := map[string]any{}
	if names := slices.Concat(c.Set().Vars(), c.Set().Defines()); len(names) > 0 {
		c.Inspect(func(t *mover.Tick) {
			for _, name := range names {
				value, _ := t.Read(name)
				vars[name] = plainValue(value)
			}
		})
	}
	return vars
}

// Trace writes the rows of one tick after another.
type Trace func(rows []*Row) error

// TraceFormat returns what starts a trace of the format that a file's name asks for.
// The name "-" asks for JSON lines.
func TraceFormat(name string) (func(io.Writer) Trace, error) {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".csv":
		return CSV, nil
	case extension == ".jsonl" || name == "-":
		return JSONLines, nil
	}
	return nil, fmt.Errorf("%s: this name does not say what format the trace should have; end it in .jsonl or .csv, or give - for standard output", name)
}

// JSONLines starts a trace with one JSON object a line.
func JSONLines(w io.Writer) Trace {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return func(rows []*Row) error {
		for _, row := range rows {
			if err := encoder.Encode(row); err != nil {
				return err
			}
		}
		return nil
	}
}

// State returns the whole state, which the next tick changes.
func (row *Row) State() *mover.State { return row.state }
