package main

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

const (
	reloadTicks = 40
	shotRange   = 1500 // cm
	knockSpeed  = 650  // cm/s
	pitDepth    = 400  // cm under the floor, where a fighter is out
)

// game is the server's side. But for admit, its methods run on the match's goroutine.
type game struct {
	*server.Server
	sim      *mover.Sim
	tickets  map[string]string // by name. A real game has them from its matchmaker
	fighters map[mover.ID]*fighter
}

type fighter struct {
	score            int
	loadedAt, backAt int64    // ticks
	hitBy            *fighter // who scores if this one falls
}

func host(address string, names ...string) (g *game, err error) {
	g = &game{sim: mover.NewSim(level.NewWorld(), mover.Options{}), tickets: map[string]string{}, fighters: map[mover.ID]*fighter{}}
	for _, name := range names {
		g.tickets[name] = rand.Text()
	}
	options := server.Options{
		Match:     rollback.ServerOptions{Sets: sets, AfterTick: g.tick},
		Transport: transport.Options{Address: address, Admit: g.admit},
		Spawn:     g.spawn,
		OnConnect: func(*server.Player) { g.sendScores() },
		OnMessage: g.onMessage,
		OnLeave:   func(p *server.Player, _ error) { delete(g.fighters, p.Character().ID()); g.sendScores() },
	}
	for _, place := range level.Places {
		spawn, _ := level.Place(place.Name)
		options.Spawns = append(options.Spawns, spawn)
	}
	g.Server, err = server.Listen(g.sim, options)
	return g, err
}

func (g *game) admit(_ context.Context, ticket string) (player string, err error) {
	for name, issued := range g.tickets {
		if subtle.ConstantTimeCompare([]byte(ticket), []byte(issued)) == 1 {
			return name, nil
		}
	}
	return "", errors.New("no such ticket")
}

func (g *game) spawn(*server.Player) (*mover.Component, error) {
	c, err := g.sim.Join(set, g.NextSpawn())
	if err == nil {
		g.fighters[c.ID()] = &fighter{}
	}
	return c, err
}

func (g *game) tick(*mover.Frame) {
	for p := range g.Players() {
		c, now := p.Character(), g.sim.Tick()
		f := g.fighters[c.ID()]
		if c.LastInput().Buttons&fire != 0 && now >= f.loadedAt {
			f.loadedAt = now + reloadTicks
			g.shoot(p, c)
		}
		if c.Position().Z() < -pitDepth && now > f.backAt {
			g.knockOut(c, f)
		}
	}
}

// shoot casts a ray among the others as the shooter saw them.
func (g *game) shoot(p *server.Player, c *mover.Component) {
	in, eye := c.LastInput(), c.Position()
	yaw, pitch := mgl64.DegToRad(in.Yaw), mgl64.DegToRad(in.Pitch)
	aim := mgl64.SphericalToCartesian(1, math.Pi/2-pitch, yaw)
	hit, found := g.sim.Ray(eye, aim.Mul(shotRange), mover.Filter{Except: c.ID(), PoseOf: func(id mover.ID) (mover.Pose, bool) {
		return g.Rollback().PoseAt(id, p.ViewTick())
	}})
	if !found {
		hit.Point = eye.Add(aim.Mul(shotRange))
	}
	if target := g.fighters[hit.Character]; target != nil {
		target.hitBy = g.fighters[c.ID()]
		g.sim.Character(hit.Character).Launch(aim.Mul(knockSpeed).Add(mgl64.Vec3{0, 0, knockSpeed / 2}))
	}
	for to := range g.Players() { // a tracer that is lost or late is not worth sending again
		_ = to.SendUnreliable(message{Shot: &shot{eye, hit.Point}}.encode()) // they may be away
	}
}

// knockOut scores, and schedules the respawn, so that the fallen player's client predicts it.
func (g *game) knockOut(c *mover.Component, f *fighter) {
	if f.hitBy != nil {
		f.hitBy.score++
	}
	f.hitBy, f.backAt = nil, g.Rollback().Horizon()
	check(g.Rollback().Schedule(f.backAt, func() { check(c.Respawn(g.NextSpawn())) }))
	g.sendScores()
}

func (g *game) sendScores() {
	var m message
	for p := range g.Players() {
		m.Scores = append(m.Scores, score{p.Character().ID(), p.Name(), g.fighters[p.Character().ID()].score})
	}
	check(g.Broadcast(m.encode()))
}

func (g *game) onMessage(p *server.Player, data []byte) {
	if m, err := decode(data); err != nil {
		p.Kick(err.Error())
	} else {
		check(g.Broadcast(message{Chat: p.Name() + ": " + m.Chat}.encode()))
	}
}
