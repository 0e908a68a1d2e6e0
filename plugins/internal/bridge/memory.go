package bridge

import (
	"fmt"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// memoryField is a Memory's place in the state. Its kind says which handle is used.
type memoryField struct {
	Memory
	width  int
	isFlag bool
	number mover.Var[float64]
	flag   mover.Var[bool]
	vector mover.Var[geom.Vec3]
}

func newMemoryField(b *mover.Builder, m Memory) memoryField {
	c := memoryField{Memory: m, width: width(m.Kind), isFlag: m.Kind == param.KindBool}
	switch m.Kind {
	case param.KindNumber:
		c.number = declare[float64](b, m)
	case param.KindBool:
		c.flag = declare[bool](b, m)
	default:
		c.vector = declare[geom.Vec3](b, m)
	}
	return c
}

// checkVariable refuses a variable that the set already has with another kind.
func checkVariable(b *mover.Builder, m Memory) error {
	_, number := mover.FindVar[float64](b, m.Name)
	_, flag := mover.FindVar[bool](b, m.Name)
	_, vector := mover.FindVar[geom.Vec3](b, m.Name)
	if m.Variable && (number && m.Kind != param.KindNumber || flag && m.Kind != param.KindBool || vector && m.Kind != param.KindVector) {
		return fmt.Errorf("the plugin keeps a %s in the variable %s, which the set has as something else; rename the set's", m.Kind, m.Name)
	}
	return nil
}

func declare[T mover.Datum](b *mover.Builder, m Memory) mover.Var[T] {
	if !m.Variable {
		return mover.NewField[T](b, m.Name)
	}
	if v, found := mover.FindVar[T](b, m.Name); found {
		return v
	}
	return mover.NewVar(b, mover.VarSpec[T]{Name: m.Name})
}

// load copies the value to the start of a row, and returns the rest of the row.
func (c *memoryField) load(t *mover.Tick, row []float64) []float64 {
	switch {
	case c.isFlag:
		row[0] = Flag(c.flag.Get(t))
	case c.width == 1:
		row[0] = c.number.Get(t)
	default:
		PutVec(row, c.vector.Get(t))
	}
	return row[c.width:]
}

// store is the reverse of load.
func (c *memoryField) store(t *mover.Tick, row []float64) []float64 {
	switch {
	case c.isFlag:
		c.flag.Set(t, row[0] != 0)
	case c.width == 1:
		c.number.Set(t, row[0])
	default:
		c.vector.Set(t, Vec(row))
	}
	return row[c.width:]
}
