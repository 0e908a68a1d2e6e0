package defs

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
)

// Take is what one character was given, tick by tick, to be saved as a scenario.
type Take struct {
	// Set and Level are built-in names, or paths from the folder of the scenario. One
	// that is empty is left out.
	Set, Level string
	TickRate   float64
	Spawn      mover.Spawn
	Inputs     []mover.Input // one for each tick
	// StartTick and Exact, for a take that begins in the middle of a match, are the ticks
	// that had been run and the state that they had left.
	StartTick int64
	Exact     *mover.State
}

// Scenario returns the text of a scenario that gives the same inputs, to the bit. The
// set names the buttons. More keys, such as expect, may be appended to the text.
func (t Take) Scenario(set *mover.Set) ([]byte, error) {
	w := takeWriter{set: set}
	w.put("version: 1\n")
	if t.Set != "" {
		w.put("set: %s\n", quoted(filepath.ToSlash(t.Set)))
	}
	if t.Level != "" {
		w.put("level: %s\n", quoted(filepath.ToSlash(t.Level)))
	}
	w.put("tick_rate: %s\nticks: %d\n", w.number(t.TickRate), len(t.Inputs))
	if t.StartTick != 0 {
		w.put("start_tick: %d\n", t.StartTick)
	}
	w.start(t.Spawn, t.Exact)
	w.put("inputs:\n")
	was := mover.Input{Yaw: t.Spawn.Yaw}
	for tick, in := range t.Inputs {
		if changes := w.changes(was, in); changes != "" {
			w.put("  - {tick: %d%s}\n", tick, changes)
		}
		was = in
	}
	var p doc.Problems
	switch doc.Parse("", w.text, &p); {
	case w.infinite:
		return nil, errors.New("defs: a scenario cannot hold a number that is not finite")
	case p.Failed():
		return nil, errors.New("defs: the take changes too often to fit in a scenario; save a shorter one, or a recording")
	}
	return w.text, nil
}

type takeWriter struct {
	set      *mover.Set
	text     []byte
	infinite bool
}

func (w *takeWriter) put(format string, args ...any) { w.text = fmt.Appendf(w.text, format, args...) }

// quoted writes text as JSON does, which is YAML too.
func quoted(text string) []byte {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

func (w *takeWriter) number(x float64) string {
	w.infinite = w.infinite || math.IsNaN(x) || math.IsInf(x, 0)
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func (w *takeWriter) vector(v [3]float64) string {
	return "[" + w.number(v[0]) + ", " + w.number(v[1]) + ", " + w.number(v[2]) + "]"
}

func (w *takeWriter) start(s mover.Spawn, exact *mover.State) {
	w.put("start: {position: %s, velocity: %s, yaw: %s", w.vector(s.Position), w.vector(s.Velocity), w.number(s.Yaw))
	if s.Mode != "" {
		w.put(", mode: %s", quoted(string(s.Mode)))
	}
	if s.Gravity != [3]float64{} {
		w.put(", gravity: %s", w.vector(s.Gravity))
	}
	if exact != nil {
		w.put(", exact: %s", quoted(encodeState(w.set, exact)))
	}
	w.put("}\n")
}

// changes compares inputs as text, which tells a negative zero from a zero.
func (w *takeWriter) changes(was, now mover.Input) (text string) {
	before := w.entries(was)
	for i, entry := range w.entries(now) {
		if entry != before[i] {
			text += ", " + entry
		}
	}
	return text
}

func (w *takeWriter) entries(in mover.Input) []string {
	var held, custom []string
	for i, button := range w.set.Buttons() {
		if in.Buttons&(1<<i) != 0 {
			held = append(held, button.Name)
		}
	}
	for _, input := range w.set.Inputs() {
		if x := in.Custom[input.Slot:]; input.Kind == param.KindVector {
			custom = append(custom, input.Name+": "+w.vector([3]float64(x)))
		} else {
			custom = append(custom, input.Name+": "+w.number(x[0]))
		}
	}
	var mode mover.ModeName
	if modes := w.set.Modes(); in.Mode >= 1 && int(in.Mode) <= len(modes) {
		mode = modes[in.Mode-1]
	}
	return []string{
		"move: " + w.vector([3]float64{in.Move.X, in.Move.Y, in.Move.Z}),
		"look: {yaw: " + w.number(in.Yaw) + ", pitch: " + w.number(in.Pitch) + "}",
		"hold: [" + strings.Join(held, ", ") + "]",
		"input: {" + strings.Join(custom, ", ") + "}",
		fmt.Sprintf("request: %s", quoted(string(mode))),
	}
}
