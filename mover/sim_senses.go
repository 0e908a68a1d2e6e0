package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/world"
)

// noLayer stands in a broadphase for the layers of a character that is not solid.
const noLayer = 1 << 31

// buildUnsolid lists the characters that block nobody, if there is a probe that could meet them.
func (sim *Sim) buildUnsolid() {
	sim.unsolid.Reset()
	if sim.others.Len() == len(sim.characters)+len(sim.proxies) || !slices.ContainsFunc(sim.characters, func(c *Component) bool { return c.set.senses }) {
		return
	}
	add := func(p Proxy) {
		if p.Layers == 0 {
			p.Layers = noLayer
			*sim.unsolid.Add() = p.internal()
		}
	}
	for _, c := range sim.characters {
		add(c.state.Proxy(c.id))
	}
	for _, p := range sim.proxies {
		add(p)
	}
	sim.unsolid.Sanitize()
	sim.unsolid.Build()
}

func (sim *Sim) oneWayOf(id uint32) []world.Tag {
	if c := sim.Character(ID(id)); c != nil {
		return c.set.oneWay
	}
	return nil
}

func (sim *Sim) actorOf(id ID) *actor {
	if c := sim.Character(id); c != nil {
		return &c.actor
	}
	return nil
}
