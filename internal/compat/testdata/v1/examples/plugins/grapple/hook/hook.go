// Package hook is a grappling hook. It is apart from the plugin's main so that a program
// can run it in process, and link no gRPC:
//
//	err := steer.Register(registry, "grapple", &hook.Grapple{})
package hook

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/plugins/steer"
)

// Grapple fires a hook where the player looks, and reels the character in on a rope that
// never lengthens. With no pull it is a swing.
type Grapple struct {
	Range     float64        `default:"3000" min:"0" unit:"cm" help:"How far the hook flies."`
	Pull      float64        `default:"2000" min:"0" unit:"cm/s²" help:"How hard the rope is reeled in. Below gravity it only helps a swing."`
	Control   float64        `default:"400" min:"0" unit:"cm/s²" help:"How hard the stick steers the swing."`
	MaxSpeed  float64        `default:"2000" min:"0" unit:"cm/s" help:"Top speed on the rope."`
	Arrive    float64        `default:"150" min:"0" unit:"cm" help:"The hook lets go this near to the anchor."`
	Hop       float64        `default:"500" min:"0" unit:"cm/s" help:"Least upward speed on arriving, to clear a ledge."`
	OnRelease mover.ModeName `default:"falling" help:"The mode to go to when the hook misses, arrives or is cut off."`

	// Anchor is a variable, so that the game can draw the rope.
	Anchor geom.Vec3 `var:"" name:"grapple_anchor"`
	Hooked bool      `memory:""`
	Length float64   `memory:""`
	Rope   geom.Vec3 `memory:""` // from the character to the anchor

	Aim     mover.ProbeResult `toward:"look" reach:"range" shape:"ray" when:"!hooked"`
	Between mover.ProbeResult `toward:"rope" reach:"length" shape:"ray" when:"hooked"`
}

// Info describes the mode.
func (*Grapple) Info() steer.Info {
	return steer.Info{Name: "grapple", Version: "1", Help: "Swings and reels in on a grappling hook.", MovesBy: motion.Air}
}

// Propose hooks on, swings or lets go.
func (g *Grapple) Propose(s *steer.Step) mover.Proposal {
	if !g.Hooked {
		if !g.Aim.Hit {
			return g.release(s, "grapple_missed", s.Velocity)
		}
		g.Hooked, g.Anchor, g.Length = true, g.Aim.Point, g.Aim.Distance
		s.Emit("grapple_hooked", g.Length, g.Anchor)
	}
	distance := g.Anchor.Distance(s.Position)
	if distance <= g.Arrive {
		return g.release(s, "grapple_arrived", s.Velocity.Flatten(s.Up).AddScaled(s.Up, max(s.Velocity.Dot(s.Up), g.Hop)))
	}
	// What the rope meets near its anchor is the surface that it hangs from.
	if g.Between.Hit && g.Between.Distance < distance-g.Arrive {
		return g.release(s, "grapple_cut", s.Velocity)
	}
	g.Length = min(g.Length, distance)
	return mover.Proposal{Velocity: g.swing(s)}
}

func (g *Grapple) swing(s *steer.Step) geom.Vec3 {
	along := g.Anchor.Sub(s.Position).Unit()
	push := s.Gravity.AddScaled(along, g.Pull).AddScaled(s.Move.Flatten(along), g.Control)
	velocity := s.Velocity.AddScaled(push, s.DT).ClampLen(g.MaxSpeed)
	// Where that would stretch the rope, aim for the nearest place that the rope allows.
	g.Rope = g.Anchor.Sub(s.Position.AddScaled(velocity, s.DT)).ClampLen(g.Length)
	return g.Anchor.Sub(g.Rope).Sub(s.Position).Scale(1 / s.DT).ClampLen(g.MaxSpeed)
}

func (g *Grapple) release(s *steer.Step, why string, velocity geom.Vec3) mover.Proposal {
	s.Emit(why, 0, s.Position)
	s.SetMode(g.OnRelease)
	return mover.Proposal{Velocity: velocity.AddScaled(s.Gravity, s.DT), Acceleration: s.Gravity}
}
