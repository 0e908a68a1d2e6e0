package modifiers

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

// Set replaces a setting that is a number.
func Set(setting string, value mover.Value[float64]) mover.Change {
	return mover.Change{Setting: setting, Op: settings.OpSet, Kind: param.KindNumber, Value: value}
}

// Switch replaces a setting that is a boolean.
func Switch(setting string, on mover.Value[bool]) mover.Change {
	number := func(t *mover.Tick) float64 {
		if on.Get(t) {
			return 1
		}
		return 0
	}
	value := mover.Func(number)
	if _, constant := on.Constant(); constant {
		value = mover.Const(number(nil))
	}
	return mover.Change{Setting: setting, Op: settings.OpSet, Kind: param.KindBool, Value: value}
}

// Add adds to a setting.
func Add(setting string, amount mover.Value[float64]) mover.Change {
	return mover.Change{Setting: setting, Op: settings.OpAdd, Kind: param.KindNumber, Value: amount}
}

// Multiply multiplies a setting.
func Multiply(setting string, factor mover.Value[float64]) mover.Change {
	return mover.Multiply(setting, factor)
}
