package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Launch throws the character and starts a fall, like Unreal's LaunchCharacter.
type Launch struct {
	Velocity          mover.Value[geom.Vec3] `unit:"cm/s" required:"" shorthand:"" help:"What is added to the velocity."`
	ReplaceHorizontal bool                   `help:"Drop the old velocity across the up axis first."`
	ReplaceVertical   bool                   `help:"Drop the old velocity along the up axis first."`
}

// Apply implements [mover.Effect].
func (e *Launch) Apply(t *mover.Tick) {
	t.WithOwnVelocity(func() { t.Launch(e.Velocity.Get(t), e.ReplaceHorizontal, e.ReplaceVertical) })
}
