// Package netsim runs a server and its clients in one process, over simulated
// links with latency, jitter and loss. Use it to test a game's networking with no socket
// and no sleep.
//
// Start a [Match] with [New], add clients with [Match.Join], and let time pass with
// [Network.Advance] or [Network.Step], which update the server and the clients.
// [NewSavedMoves] does the same for the other model.
//
// The clock is simulated, so a match runs as fast as it can be computed, and the same seed
// gives the same match. A Match belongs to the goroutine that owns its Sim.
package netsim

import (
	"errors"
	"slices"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

// Match is a server and its players.
type Match struct {
	// Server is for scheduling and hit tests. The Match updates it.
	Server *rollback.Server
	// Players are those who have joined and not left, in order. Do not change the list.
	Players []*Player
	Network

	options rollback.ServerOptions
}

// Player is a client, its link and the server's end of it.
type Player struct {
	Client *rollback.Client
	Peer   *rollback.Peer
	Connection
}

// New starts a server on a Sim, at whatever tick that is. The seed chooses which packets
// are late or lost.
func New(sim *mover.Sim, options rollback.ServerOptions, seed uint64) (*Match, error) {
	server, err := rollback.NewServer(sim, options)
	if err != nil {
		return nil, err
	}
	return &Match{Server: server, Network: newNetwork(server, sim, seed), options: options}, server.Update(0)
}

// Join connects a client that controls a character of the server's Sim, or only watches if
// that is nil. If the options have no sets or no physics engine, it gets the server's.
func (m *Match) Join(character *mover.Component, link Conditions, options rollback.ClientOptions) (*Player, error) {
	if options.Sets == nil {
		options.Sets = m.options.Sets
	}
	if options.Physics == nil {
		options.Physics = m.sim.Options().Physics
	}
	p := &Player{}
	client, err := rollback.NewClient(m.level, m.sender(&p.up), options)
	if err = errors.Join(err, link.Validate()); err != nil {
		return nil, err
	}
	p.Client, p.Peer = client, m.Server.Accept(m.sender(&p.down))
	m.connect(&p.Connection, link, p.Client, p.Peer.Receive)
	p.Peer.Control(character)
	m.Players = append(m.Players, p)
	return p, nil
}

// Leave closes a player's connection at both ends. Its character stays.
func (m *Match) Leave(p *Player) {
	p.Client.Close()
	p.Peer.Close("")
	m.disconnect(&p.Connection)
	m.Players = slices.DeleteFunc(m.Players, func(other *Player) bool { return other == p })
}
