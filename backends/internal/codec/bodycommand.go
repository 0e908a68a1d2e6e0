package codec

import (
	"math"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

const bodyCommandNumbers = 27

func bodyNumbersOf(c *mover.BodyCommand) [bodyCommandNumbers]*float64 {
	i, m := &c.Impulse, &c.Motion
	return [...]*float64{
		&i.Linear.X, &i.Linear.Y, &i.Linear.Z, &i.Point.X, &i.Point.Y, &i.Point.Z, &i.Angular.X, &i.Angular.Y, &i.Angular.Z,
		&m.Position.X, &m.Position.Y, &m.Position.Z, &m.Rotation.X, &m.Rotation.Y, &m.Rotation.Z, &m.Rotation.W,
		&m.Velocity.X, &m.Velocity.Y, &m.Velocity.Z, &m.Spin.X, &m.Spin.Y, &m.Spin.Z,
		&c.Center.X, &c.Center.Y, &c.Center.Z, &c.Radius, &c.Speed,
	}
}

// WriteBodyCommand writes a command exactly. Numbers that are zero take a bit each.
func WriteBodyCommand(w *wire.Writer, c *mover.BodyCommand) {
	var given uint64
	if c.Impulse.AtPoint {
		given = 1
	}
	numbers := bodyNumbersOf(c)
	for i, x := range numbers {
		if math.Float64bits(*x) != 0 {
			given |= 2 << i
		}
	}
	w.Byte(byte(c.Kind))
	w.Uint(uint64(c.Body))
	w.Uint(given)
	for i, x := range numbers {
		if given&(2<<i) != 0 {
			w.Floats(*x)
		}
	}
}

// ReadBodyCommand reads a command. The tick that is given it checks its values.
func ReadBodyCommand(r *wire.Reader) mover.BodyCommand {
	c := mover.BodyCommand{Kind: mover.BodyCommandKind(r.Byte()), Body: world.BodyID(r.Uint())}
	given := r.UpTo(2<<bodyCommandNumbers - 1)
	c.Impulse.AtPoint = given&1 != 0
	for i, x := range bodyNumbersOf(&c) {
		if given&(2<<i) != 0 {
			*x = r.Float()
		}
	}
	return c
}
