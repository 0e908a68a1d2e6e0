package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Mount seats the character on the one that a probe meets: see [mover.Tick.Mount].
type Mount struct {
	Probe  string                 `required:"" help:"The probe that meets the mount. It needs characters: true."`
	Seat   mover.Value[geom.Vec3] `unit:"cm" required:"" help:"From the mount's centre to the rider's, along the mount's own forward, left and up."`
	Steers mover.Value[bool]      `default:"false" help:"Whether the mount gets the rider's input, in place of its own."`

	probe mover.Probe
}

// Declare implements [mover.Declarer].
func (e *Mount) Declare(b *mover.Builder) error {
	e.probe = b.FindCharacterProbe(e.Probe)
	b.RequireSeat()
	return nil
}

// Apply implements [mover.Effect].
func (e *Mount) Apply(t *mover.Tick) {
	mount, isCharacter := mover.CharacterOf(e.probe.ReadHit(t).Body)
	if !isCharacter {
		mount = 0
	}
	t.Mount(mount, mover.Seat{Offset: e.Seat.Get(t), Steers: e.Steers.Get(t)})
}

// Dismount puts a seated character on a free spot beside its mount: see [mover.Tick.Dismount].
type Dismount struct {
	Toward mover.Value[geom.Vec3] `shorthand:"" help:"The side to try first, as a direction such as right. Without it, the left."`
}

// Apply implements [mover.Effect].
func (e *Dismount) Apply(t *mover.Tick) { t.Dismount(e.Toward.Get(t)) }
