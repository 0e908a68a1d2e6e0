package playground

import (
	"errors"
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// leash, in cm, is how far the ghost may stray before it is fetched back.
const leash = 3000

// match is the simulation as it runs: the player, the ghost, and perhaps a network.
type match struct {
	player, ghost actor
	link          *link   // nil while the player is stepped directly
	remote        *remote // if not nil, it is the player, and the local one stays unused
	rules         *ruleLog
	leaps         int64
	meddled       bool // since the last moment
}

func startMatch(c content, spawn mover.Spawn, leaps int64) (*match, error) {
	m := &match{rules: newRuleLog(), leaps: leaps, meddled: true}
	var err error
	if m.player, err = spawnActor(c.level, c.set.Set, spawn, m.rules.options()); err != nil {
		return nil, err
	}
	return m, m.gather(c, new(m.player.see().standing().Character))
}

func resumeMatch(c content, from *moment) (*match, error) {
	m := &match{rules: newRuleLog(), leaps: from.leaps, meddled: from.shown.tick != from.truth.tick}
	var playerErr, ghostErr error
	m.player, playerErr = resumeActor(c.level, &from.shown, m.rules.options())
	m.ghost, ghostErr = resumeActor(c.level, &from.ghost, mover.Options{})
	return m, errors.Join(playerErr, ghostErr)
}

// follow makes a server's character the player.
func (m *match) follow(c content, r *remote) error {
	m.remote, m.rules = r, r.rules
	return m.gather(c, new(r.see().standing().Character))
}

// gather puts the ghost where the player is.
func (m *match) gather(c content, player *mover.Character) error {
	spawn := spawnAt(player, c.versus.Set)
	spawn.Mode = "" // its own rules may have no way out of the player's
	if m.ghost.sim != nil {
		return m.ghost.Respawn(spawn)
	}
	var err error
	m.ghost, err = spawnActor(c.level, c.versus.Set, spawn, mover.Options{})
	return err
}

// step takes one tick, with whatever sets have been loaded by now.
func (m *match) step(c content, h *hands, network linkSettings) (sight, error) {
	seen, err := m.stepPlayer(c, h, network)
	if err != nil {
		return sight{}, err
	}
	return seen, m.stepGhost(c, h, seen)
}

func (m *match) stepPlayer(c content, h *hands, network linkSettings) (seen sight, err error) {
	if m.remote != nil {
		return m.remote.see(), nil
	}
	set, linked := c.set.Set, network != linkSettings{}
	// Peers must agree on their set, so an edit is swapped in directly and the link made anew.
	if set != m.player.Set() {
		m.meddled, linked = true, false
	}
	switch {
	case linked && m.link == nil:
		m.link, err = newLink(m.player, m.rules, h.input(m.player.Component, set), network)
	case !linked && m.link != nil:
		// Play goes on from what was on the screen.
		m.player, err = resumeActor(c.level, new(m.link.see().standing()), m.rules.options())
		m.link, m.meddled = nil, true
	}
	if err != nil {
		return sight{}, err
	}
	if linked {
		return m.link.step(h.input(m.link.Player(), set), network)
	}
	err = m.player.step(set, h.input(m.player.Component, set))
	return m.player.see(), err
}

func (m *match) stepGhost(c content, h *hands, player sight) error {
	// A client runs ahead by a lead that changes, and the ghost must ride the same platforms.
	if due := player.drawTime - tickLength; m.ghost.sim.Now() != due && due >= 0 {
		var moved mover.Snapshot
		m.ghost.sim.Save(&moved)
		moved.Time = due
		if err := m.ghost.sim.Restore(&moved); err != nil {
			return err
		}
	}
	if m.ghost.Position().Sub(player.Position()).Len() > leash {
		if err := m.gather(c, new(player.standing().Character)); err != nil {
			return err
		}
	}
	return m.ghost.step(c.versus.Set, h.input(m.ghost.Component, c.versus.Set))
}

// ruleLog notes the rules that fire.
type ruleLog struct {
	at     map[string]mover.Time
	recent []string
	deaf   bool // while the path ahead is predicted
}

func newRuleLog() *ruleLog { return &ruleLog{at: map[string]mover.Time{}} }

func (l *ruleLog) options() mover.Options {
	return mover.Options{Watch: func(t *mover.Tick, rule *mover.Rule) {
		// A rollback fires again what has been noted.
		if last, ok := l.at[rule.Name]; !l.deaf && (!ok || t.Now() > last) {
			l.at[rule.Name] = t.Now()
			if !slices.Contains(l.recent, rule.Name) {
				l.recent = append(l.recent, rule.Name)
			}
		}
	}}
}
