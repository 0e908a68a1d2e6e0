package transitions

import "github.com/footwork-go/footwork/mover"

// Pressed holds when any of the buttons has a press that no rule has spent.
func Pressed(buttons mover.Buttons) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Pressed(buttons) })
}

// Held holds while any of the buttons is down or, if it toggles, on.
func Held(buttons mover.Buttons) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Held(buttons) })
}

// Released holds in the tick in which any of the buttons is let go.
func Released(buttons mover.Buttons) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Released(buttons) })
}

// Requested holds while the input asks for the mode.
func Requested(mode mover.ModeName) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.RequestedMode() == mode })
}
