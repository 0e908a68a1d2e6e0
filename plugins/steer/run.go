package steer

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

func newPlugin(name string, modes []Mode) (*bridge.Plugin, error) {
	var descriptions []bridge.Description
	r := &runner{}
	for _, mode := range modes {
		s, err := modeTypeOf(mode)
		if err != nil {
			return nil, err
		}
		r.types, descriptions = append(r.types, s), append(descriptions, s.Description)
	}
	return bridge.NewPlugin(name, descriptions, r)
}

// runner answers rounds with Go modes. It does so in a plugin and in process alike.
type runner struct {
	types []*modeType
	idle  bridge.Pool[[]*instance] // one of each mode
}

// Faulted does nothing: the character's event says it all, and there is nothing to restart.
func (*runner) Faulted(string) {}

// Answer proposes for each row.
func (r *runner) Answer(round *bridge.Round) error {
	instances := r.idle.Get()
	defer r.idle.Put(instances)
	for _, s := range r.types[len(*instances):] {
		*instances = append(*instances, s.instantiate())
	}
	rows, n := round.Rows, 0
	for _, batch := range round.Batches {
		in := (*instances)[batch.Mode.Index]
		for range batch.Count {
			start := len(round.Answers)
			round.Answers = bridge.Extend(round.Answers, batch.Mode.AnswerWidth)
			in.step.round, in.step.row, in.step.casts, in.step.castErr = round, n, 0, nil
			in.load(rows, batch.Texts)
			if in.propose(round.Answers[start:]); in.step.castErr != nil {
				return in.step.castErr
			}
			rows, n = rows[batch.Mode.RowWidth:], n+1
		}
	}
	return nil
}

// instance is a value of a Mode's type, with pointers to its fields.
type instance struct {
	mode   Mode
	step   Step
	slots  []any // each a *float64, *geom.Vec3 or *bool: the parameters', then the memory's
	memory []any
	texts  []*string
	probes []probeSlot
}

type probeSlot struct {
	result *mover.ProbeResult
	width  int
}

func (s *modeType) instantiate() *instance {
	value := reflect.New(s.typ)
	in := &instance{mode: value.Interface().(Mode)}
	field := func(index []int) reflect.Value { return value.Elem().FieldByIndex(index).Addr() }
	for _, index := range slices.Concat(s.params, s.memory) {
		if pointer := field(index); pointer.Elem().Kind() == reflect.String {
			in.texts = append(in.texts, pointer.Convert(reflect.TypeFor[*string]()).Interface().(*string))
		} else {
			in.slots = append(in.slots, pointer.Interface())
		}
	}
	in.memory = in.slots[len(in.slots)-len(s.memory):]
	for i, index := range s.probes {
		in.probes = append(in.probes, probeSlot{field(index).Interface().(*mover.ProbeResult), s.Probes[i].Width()})
	}
	return in
}

// stepReadings names what [Step.load] reads, in order.
var stepReadings = append([]string{
	"dt", "time_in_mode", "position", "velocity", "up", "forward", "gravity", "move", "look", "floor", "grounded", "held", "pressed",
}, bridge.ShapeReadings...)

func (s *Step) load(row []float64) (rest []float64) {
	r := (*[39]float64)(row)
	s.DT, s.TimeInMode = r[0], r[1]
	s.Position, s.Velocity, s.Up, s.Forward = bridge.Vec(r[2:]), bridge.Vec(r[5:]), bridge.Vec(r[8:]), bridge.Vec(r[11:])
	s.Gravity, s.Move, s.Look, s.Floor = bridge.Vec(r[14:]), bridge.Vec(r[17:]), bridge.Vec(r[20:]), bridge.Vec(r[23:])
	s.Grounded, s.held, s.pressed = r[26] != 0, mover.Buttons(r[27]), mover.Buttons(r[28])
	s.Pitch, s.Roll, s.Rotation = r[29], r[30], geom.Quat{X: r[31], Y: r[32], Z: r[33], W: r[34]}
	s.Shape = mover.Shape{Kind: world.ShapeKind(r[35]), Length: r[36], Width: r[37], Height: r[38]}
	return row[len(r):]
}

// load sets every field, so that nothing of one character is left for the next.
func (in *instance) load(row []float64, texts []string) {
	row = in.step.load(row)
	for _, slot := range in.slots {
		switch field := slot.(type) {
		case *float64:
			*field, row = row[0], row[1:]
		case *geom.Vec3:
			*field, row = bridge.Vec(row), row[3:]
		case *bool:
			*field, row = row[0] != 0, row[1:]
		}
	}
	for _, p := range in.probes {
		bridge.GetHit(row[:p.width], p.result)
		row = row[p.width:]
	}
	for i, text := range in.texts {
		*text = texts[i]
	}
}

func (in *instance) propose(answer []float64) {
	defer func() {
		if problem := recover(); problem != nil {
			in.step.note(bridge.Note{Fault: bridge.Truncate(fmt.Sprintf("it panicked%s: %v", panicSite(), problem))})
		}
	}()
	p := in.mode.Propose(&in.step)
	bridge.PutVec(answer, p.Velocity)
	bridge.PutVec(answer[3:], p.Acceleration)
	if answer[6] = p.Turn; !p.Spin.IsZero() {
		in.step.note(bridge.Note{Spin: p.Spin})
	}
	rest := answer[bridge.ProposalWidth:]
	for _, slot := range in.memory {
		switch field := slot.(type) {
		case *float64:
			rest[0], rest = *field, rest[1:]
		case *geom.Vec3:
			bridge.PutVec(rest, *field)
			rest = rest[3:]
		case *bool:
			rest[0], rest = bridge.Flag(*field), rest[1:]
		}
	}
}

// panicSite returns the line of the author's at which the goroutine is panicking, as " at file:line".
func panicSite() string {
	var stack [16]uintptr
	frames, ours := runtime.CallersFrames(stack[:runtime.Callers(1, stack[:])]), reflect.TypeFor[Step]().PkgPath()+"."
	for f, more := frames.Next(); more; f, more = frames.Next() {
		if !strings.HasPrefix(f.Function, ours) && !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "internal/runtime/") {
			return fmt.Sprintf(" at %s:%d", path.Base(f.File), f.Line)
		}
	}
	return ""
}
