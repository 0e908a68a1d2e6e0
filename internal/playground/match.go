package playground

import (
	"errors"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// maxGhostDistance, in cm, is how far the ghost may stray before it is put back.
const maxGhostDistance = 3000

// shoveSpeed, in cm/s, is how fast a shove throws the player, both up and back.
const shoveSpeed = 400

// match is the simulation as it runs: the player, the ghost, and perhaps a network.
type match struct {
	level         *defs.Level
	player, ghost actor
	link          *simLink // nil while the player is stepped directly
	remote        *remote  // if not nil, it is the player, and the local one stays unused
	rules         *ruleLog
	restarts      int64
	intervened    bool      // since the last record
	commands      []command // likewise
}

// startMatch returns a match, and its first record.
func startMatch(c assets, spawn mover.Spawn, restarts int64) (m *match, first *tickRecord, err error) {
	m = &match{level: c.level, rules: newRuleLog(), restarts: restarts, intervened: true}
	if m.player, err = spawnActor(c.level, c.set.Set, spawn, m.rules.options()); err != nil {
		return nil, nil, err
	}
	if err := m.resetGhost(c, new(m.player.view().saved().Character)); err != nil {
		return nil, nil, err
	}
	first = m.capture(c, m.player.view(), nil, controls{})
	first.spawn = &spawn
	return m, first, nil
}

func resumeMatch(c assets, from *tickRecord) (*match, error) {
	m := &match{level: c.level, rules: newRuleLog(), restarts: from.restarts, intervened: from.shown.tick != from.authoritative.tick || from.level != c.level}
	var playerErr, ghostErr error
	if from.level == c.level {
		m.player, playerErr = resumeActor(c.level, &from.shown, from.bodies, m.rules.options())
		m.ghost, ghostErr = resumeActor(c.level, &from.ghost, from.ghostBodies, mover.Options{})
	} else {
		m.player, playerErr = transferActor(c.level, &from.shown, m.rules.options())
		m.ghost, ghostErr = transferActor(c.level, &from.ghost, mover.Options{})
	}
	return m, errors.Join(playerErr, ghostErr)
}

// apply gives a command that acts in the tick after a record, and notes it for when that is played again.
func (m *match) apply(c assets, given command, now *tickRecord) error {
	m.commands = append(m.commands, given)
	if given.Do == "resetGhost" {
		return m.resetGhost(c, &now.shown.Character)
	}
	switch m.intervened = true; given.Do {
	case "mode":
		return m.player.SetMode(mover.ModeName(given.Name))
	case "shove":
		state := m.player.State()
		m.player.Launch(state.Up().Sub(state.Forward()).Scale(shoveSpeed).MGL())
		return nil
	}
	return m.player.Trigger(given.Name, nil)
}

// useRemote makes a server's character the player.
func (m *match) useRemote(c assets, r *remote) error {
	m.remote, m.rules = r, r.rules
	return m.resetGhost(c, new(r.view().saved().Character))
}

// resetGhost puts the ghost where the player is, among bodies that lie as the player's do.
func (m *match) resetGhost(c assets, player *mover.Character) error {
	spawn := spawnAt(player, c.versus.Set)
	spawn.Mode = "" // its own rules may have no way out of the player's
	if m.ghost.sim != nil {
		return errors.Join(copyBodies(m.ghost.sim, m.player.sim), m.ghost.Respawn(spawn))
	}
	var err error
	m.ghost, err = spawnActor(c.level, c.versus.Set, spawn, mover.Options{})
	return err
}

// step takes one tick, with whatever sets have been loaded by now.
func (m *match) step(c assets, h *inputState, network linkSettings) (characterView, error) {
	seen, err := m.stepPlayer(c, h, network)
	if err != nil {
		return characterView{}, err
	}
	return seen, m.stepGhost(c, h, seen)
}

func (m *match) stepPlayer(c assets, h *inputState, network linkSettings) (seen characterView, err error) {
	if m.rules.design = c.set; m.remote != nil {
		return m.remote.view(), nil
	}
	set, linked := c.set.Set, network.on()
	// Peers must agree on their set, so an edit is swapped in directly and the link made anew.
	if set != m.player.Set() {
		m.intervened, linked = true, false
	}
	if m.link != nil && m.link.savedMoves() != network.SavedMoves {
		linked = false
	}
	switch {
	case linked && m.link == nil:
		m.link, err = newSimLink(m.player, m.rules, h.toInput(m.player.Component, set), network)
	case !linked && m.link != nil:
		// Play goes on from what was on the screen.
		m.player, err = resumeActor(c.level, new(m.link.view().saved()), m.player.saveBodies(), m.rules.options())
		m.link, m.intervened = nil, true
	}
	if err != nil {
		return characterView{}, err
	}
	if linked {
		m.intervened = m.intervened || network.SavedMoves // moves are not ticks, so a scenario could not follow them
		return m.link.step(h.toInput(m.link.Player(), set), network)
	}
	err = m.player.step(set, h.toInput(m.player.Component, set))
	return m.player.view(), err
}

func (m *match) stepGhost(c assets, h *inputState, player characterView) error {
	// A client runs ahead by a lead that changes, and the ghost must ride the same platforms.
	if due := player.drawTime - tickLength; m.ghost.sim.Now() != due && due >= 0 {
		var moved mover.Snapshot
		m.ghost.sim.Save(&moved)
		moved.Time = due
		if err := m.ghost.sim.Restore(&moved); err != nil {
			return err
		}
	}
	if m.ghost.Position().Sub(player.Position()).Len() > maxGhostDistance {
		if err := m.resetGhost(c, new(player.saved().Character)); err != nil {
			return err
		}
	}
	return m.ghost.step(c.versus.Set, h.toInput(m.ghost.Component, c.versus.Set))
}
