package modifiers

import "github.com/footwork-go/footwork/mover"

// Stance crouches the character while it is in force. Under a low roof it stays in
// force, with whatever settings its modifier changes, until there is room to stand.
type Stance struct{}

// Modify implements [mover.Modifier].
func (*Stance) Modify(t *mover.Tick, _ *mover.Settings) { t.Crouch() }

// BlocksRemoval implements [mover.RemovalGuard].
func (*Stance) BlocksRemoval(t *mover.Tick) bool { return !t.HasRoomFor(t.StandingShape()) }
