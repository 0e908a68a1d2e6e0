package bridge

import (
	"fmt"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// memoryField copies a Memory between the state and the start of a row.
type memoryField struct {
	variable    bool
	width       int
	load, store func(t *mover.Tick, row []float64)
}

func newMemoryField(b *mover.Builder, m Memory) memoryField {
	f := memoryField{variable: m.Variable, width: width(m.Kind)}
	switch m.Kind {
	case param.KindNumber:
		v := declare[float64](b, m)
		f.load = func(t *mover.Tick, row []float64) { row[0] = v.Get(t) }
		f.store = func(t *mover.Tick, row []float64) { v.Set(t, row[0]) }
	case param.KindBool:
		v := declare[bool](b, m)
		f.load = func(t *mover.Tick, row []float64) { row[0] = Flag(v.Get(t)) }
		f.store = func(t *mover.Tick, row []float64) { v.Set(t, row[0] != 0) }
	default:
		v := declare[geom.Vec3](b, m)
		f.load = func(t *mover.Tick, row []float64) { PutVec(row, v.Get(t)) }
		f.store = func(t *mover.Tick, row []float64) { v.Set(t, Vec(row)) }
	}
	return f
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
