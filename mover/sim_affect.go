package mover

import (
	"cmp"
	"slices"
)

// deliveries holds the buffers for what characters do to each other.
type deliveries struct {
	due, next []affect
	events    []Event // all of those of the characters that were affected
}

// deliverAffects ends a tick, on one goroutine, with what its characters asked of each other.
func (sim *Sim) deliverAffects(dt Time) {
	d := &sim.deliveries
	d.due, d.events = d.due[:0], d.events[:0]
	for _, w := range sim.scheduler.workers {
		d.due, w.affects = append(d.due, w.affects...), w.affects[:0]
	}
	for hop := 1; len(d.due) > 0; hop++ {
		slices.SortStableFunc(d.due, func(a, b affect) int {
			return cmp.Or(cmp.Compare(a.command.Character, b.command.Character), cmp.Compare(a.from, b.from))
		})
		for first, end := 0, 0; first < len(d.due); first = end {
			to := d.due[first].command.Character
			for end < len(d.due) && d.due[end].command.Character == to {
				end++
			}
			if c := sim.Character(to); c != nil {
				sim.deliverTo(c, d.due[first:end], hop, dt)
			}
		}
		d.due, d.next = d.next, d.due[:0]
	}
}

func (sim *Sim) deliverTo(c *Component, affects []affect, hop int, dt Time) {
	d, t := &sim.deliveries, sim.scheduler.workers[0].tick
	room := MaxAffects
	for i := range c.events {
		if c.events[i].Kind == EventAffected {
			room--
		}
	}
	if hop > maxAffectHops {
		room = 0
	}
	t.watchers = &sim.options
	t.attach(&sim.environment, &c.actor, c.timeOr(sim.now+dt), 0)
	t.pressed, t.released, t.dt = c.pressed, c.released, dt.Seconds()
	t.takeAffects(affects, room)
	sim.scheduler.workers[0].takePushes(t)
	if hop <= maxAffectHops {
		d.next = append(d.next, t.affects...)
	}
	start := len(d.events)
	d.events = append(append(d.events, c.events...), t.events...)
	c.pressed, c.events = t.pressed, slices.Clip(d.events[start:])
}
