package server

import (
	"errors"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

// Player is someone in the match. It stays the same through their reconnections.
type Player struct {
	identity  transport.Identity
	character *mover.Component
	conn      *connection // nil while they are away

	awaySince time.Time
	lost      error // why they are away
	forGood   bool
	kicked    error
}

// ErrAway is the error of sending to a player who is not connected.
var ErrAway = errors.New("server: the player is not connected")

const errFull = dismissal("the server is full")

// Name returns what the transport's Admit made of the player's ticket. Without one it is empty.
func (p *Player) Name() string { return p.identity.Player }

// Character returns the player's character, or nil for a spectator.
func (p *Player) Character() *mover.Component { return p.character }

// Control gives the player another character, or none. The one that they had stays in the Sim.
func (p *Player) Control(c *mover.Component) {
	if p.character = c; p.conn != nil {
		p.conn.peer.Control(c)
	}
}

// Connected reports whether the player is here, and not away or gone.
func (p *Player) Connected() bool { return p.conn != nil }

// Send queues a reliable message. Those that have not arrived when the connection drops are lost with it.
func (p *Player) Send(message []byte) error {
	if p.conn == nil {
		return ErrAway
	}
	return p.conn.messages.Send(message)
}

// SendUnreliable sends a message that may be lost, or overtake others.
func (p *Player) SendUnreliable(message []byte) error {
	if p.conn == nil {
		return ErrAway
	}
	return p.conn.messages.SendUnreliable(message)
}

// Kick turns the player out before the next tick, and tells them the reason. Only Admit can keep them out.
func (p *Player) Kick(reason string) { p.kicked = dismissal(reason) }

// Stats returns the counters of the player's connection, which are zero while they are away.
func (p *Player) Stats() rollback.PeerStats {
	if p.conn == nil {
		return rollback.PeerStats{}
	}
	return p.conn.peer.Stats()
}

// ViewTick returns what the player saw as they gave the latest tick's input, for [rollback.Server.PoseAt].
// While they are away, and with saved moves, it is a view in which nobody is found.
func (p *Player) ViewTick() rollback.View {
	if p.conn != nil {
		if peer, ok := p.conn.peer.(*rollback.Peer); ok {
			return peer.ViewTick()
		}
	}
	return rollback.AtTick(-1)
}

// attach gives a connection the player that its client was before, or a new one.
func (m *match) attach(c *connection, now time.Time) error {
	m.removePlayers(now) // so that one who has just left is gone before they join again
	known := slices.IndexFunc(m.players, func(p *Player) bool { return p.identity == c.Identity && c.Identity != transport.Identity{} })
	p, event := &Player{identity: c.Identity}, "joined"
	if known >= 0 {
		p, event = m.players[known], "came back"
	} else if len(m.players) >= m.options.Transport.MaxClients {
		return errFull
	}
	if p.conn != nil {
		m.disconnect(p.conn, dismissal("the player has connected again from elsewhere"), now)
	}
	if p.conn, p.forGood = c, false; known < 0 {
		if err := m.spawn(p); err != nil {
			p.conn = nil
			return dismissal(err.Error())
		}
		m.players = append(m.players, p)
	}
	c.player = p
	c.peer.Control(p.character)
	m.metrics.clients.WithLabelValues(string(c.Kind)).Inc()
	m.logPlayer(event, p, "address", c.Address, "transport", c.Kind)
	if m.options.OnConnect != nil {
		m.options.OnConnect(p)
	}
	return nil
}

func (m *match) spawn(p *Player) (err error) {
	if m.options.Spawn != nil {
		p.character, err = m.options.Spawn(p)
	} else {
		p.character, err = m.sim.Join(m.set, m.nextSpawn())
	}
	return err
}

// detach leaves a player's character standing, and looking where it did.
func (m *match) detach(p *Player, why error, forGood bool, now time.Time) {
	m.metrics.clients.WithLabelValues(string(p.conn.Kind)).Dec()
	p.awaySince, p.lost = now, why
	if p.forGood = forGood || p.identity == (transport.Identity{}) || m.options.ReconnectWindow < 0; !p.forGood {
		m.logPlayer("dropped", p, "reason", why, "late_inputs", p.conn.counted.late)
	}
	if p.conn = nil; p.character != nil {
		last := p.character.LastInput()
		p.character.SetInput(mover.Input{Yaw: last.Yaw, Pitch: last.Pitch})
	}
}

// removePlayers lets go of those who have left, were turned out, or have been away too long.
func (m *match) removePlayers(now time.Time) {
	for i := 0; i < len(m.players); i++ {
		p := m.players[i]
		if p.kicked != nil && p.conn != nil {
			m.disconnect(p.conn, p.kicked, now)
		} else if p.kicked != nil {
			p.lost, p.forGood = p.kicked, true
		}
		if p.conn != nil || !p.forGood && now.Sub(p.awaySince) < m.options.ReconnectWindow {
			continue
		}
		m.players = slices.Delete(m.players, i, i+1)
		i--
		m.logPlayer("left", p, "reason", p.lost)
		if m.options.OnLeave != nil {
			m.options.OnLeave(p, p.lost)
		}
		if p.character != nil {
			p.character.Leave()
		}
	}
}

func (m *match) logPlayer(event string, p *Player, details ...any) {
	if p.character != nil {
		details = append([]any{"character", p.character.ID()}, details...)
	}
	if p.Name() != "" {
		details = append([]any{"player", p.Name()}, details...)
	}
	m.log.Info(event, details...)
}
