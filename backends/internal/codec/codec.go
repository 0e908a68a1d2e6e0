// Package codec writes and reads the inputs and commands in packets and recordings.
// Recordings are kept for good, so no encoding here may change. That is why it stands
// apart from package netcode, whose formats may change with its Version.
package codec

import (
	"math"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

const (
	inputNumbers = 13
	// MaxInputSize is the most bytes that [WriteInput] writes.
	MaxInputSize = 3 + 6 + 8*inputNumbers
)

// numbersOf lists an input's numbers, those that change most often first.
func numbersOf(in *mover.Input) [inputNumbers]*float64 {
	c := &in.Custom
	return [...]*float64{&in.Move.X, &in.Move.Y, &in.Yaw, &in.Pitch, &in.Move.Z, &c[0], &c[1], &c[2], &c[3], &c[4], &c[5], &c[6], &c[7]}
}

// WriteInput writes, exactly, the parts of an input that differ from base.
func WriteInput(w *wire.Writer, in, base *mover.Input) {
	var changed uint64
	if in.Buttons != base.Buttons || in.Mode != base.Mode {
		changed = 1
	}
	numbers, old := numbersOf(in), numbersOf(base)
	for i, x := range numbers {
		if math.Float64bits(*x) != math.Float64bits(*old[i]) {
			changed |= 2 << i
		}
	}
	if w.Uint(changed); changed&1 != 0 {
		w.Uint(uint64(in.Mode)<<32 | uint64(in.Buttons))
	}
	for i, x := range numbers {
		if changed&(2<<i) != 0 {
			w.Floats(*x)
		}
	}
}

// ReadInput turns the base that an input was written against into that input.
func ReadInput(r *wire.Reader, in *mover.Input) {
	changed := r.UpTo(2<<inputNumbers - 1)
	if changed&1 != 0 {
		both := r.UpTo(1<<40 - 1)
		in.Mode, in.Buttons = uint8(both>>32), mover.Buttons(both)
	}
	for i, x := range numbersOf(in) {
		if changed&(2<<i) != 0 {
			*x = r.Float()
		}
	}
}

// WriteID writes a character's id.
func WriteID(w *wire.Writer, id mover.ID) { w.Uint(uint64(id)) }

// ReadID reads a character's id.
func ReadID(r *wire.Reader) mover.ID { return mover.ID(r.UpTo(math.MaxUint32)) }

// WriteCommand writes a command.
func WriteCommand(w *wire.Writer, c *mover.Command) {
	WriteID(w, c.Character)
	w.Byte(byte(c.Kind))
	w.Text(c.Name)
	w.Vec(c.Value)
	w.Count(len(c.Args))
	for _, arg := range c.Args {
		w.Text(arg.Name)
		w.Vec(arg.Value)
	}
}

// ReadCommand reads a command. The tick that is given it checks its values.
func ReadCommand(r *wire.Reader) mover.Command {
	c := mover.Command{Character: ReadID(r), Kind: mover.CommandKind(r.Byte()), Name: r.Text(), Value: r.Vec()}
	for range r.Items {
		c.Args = append(c.Args, mover.Arg{Name: r.Text(), Value: r.Vec()})
	}
	return c
}
