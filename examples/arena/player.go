package main

import (
	"context"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/client"
)

// player is the client's side, for a person or a bot.
type player struct {
	*client.Client
	scores []score
	chat   string
	shots  map[shot]time.Time // when each was heard of
}

func join(ctx context.Context, address string, options client.Options) (p *player, err error) {
	p = &player{shots: map[shot]time.Time{}}
	options.Level, options.Sets, options.OnMessage = level.NewWorld(), sets, p.onMessage
	p.Client, err = client.Dial(ctx, address, options)
	return p, err
}

func (p *player) onMessage(data []byte) {
	switch m, _ := decode(data); {
	case m.Scores != nil:
		p.scores = m.Scores
	case m.Chat != "":
		p.chat = m.Chat
	case m.Shot != nil:
		p.shots[*m.Shot] = time.Now()
	}
}

// frame moves, aims at the nearest fighter as it is drawn, and fires if asked to.
func (p *player) frame(move mgl64.Vec3, firing bool) error {
	for s, heard := range p.shots {
		if time.Since(heard) > time.Second/8 {
			delete(p.shots, s)
		}
	}
	if me := p.Player(); me != nil {
		nearest := math.Inf(1)
		for _, other := range p.Others() {
			if to := other.Pose.Position.Sub(me.Position()); to.Len() < nearest {
				nearest = to.Len()
				me.Look(mgl64.RadToDeg(math.Atan2(to.Y(), to.X())), mgl64.RadToDeg(math.Atan2(to.Z(), to.Vec2().Len())))
			}
		}
		me.Move(move)
		me.Hold(fire, firing)
	}
	return p.Update()
}

// botFrame chases a point that wanders over the floor and the lift, and fires in bursts.
func (p *player) botFrame() error {
	t := float64(p.Tick()) / 60
	if me := p.Player(); me != nil {
		t += 11 * float64(me.ID())
	}
	to := mgl64.Vec2{900 * math.Sin(t/2), 600 * math.Sin(t/3)}.Sub(p.Pose().Position.Vec2())
	return p.frame(to.Vec3(0).Mul(0.01), math.Sin(2*t) > 0.8)
}
