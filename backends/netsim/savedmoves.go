package netsim

import (
	"errors"
	"slices"

	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
)

// MovesMatch is a [Match] with saved moves.
type MovesMatch struct {
	// Server is updated by the match.
	Server *savedmoves.Server
	// Players are those who have joined and not left, in order. Do not change the list.
	Players []*MovesPlayer
	Network

	sets []*mover.Set
}

// MovesPlayer is a [Player] with saved moves.
type MovesPlayer struct {
	Client *savedmoves.Client
	Peer   *savedmoves.Peer
	Connection
}

// NewSavedMoves is [New] with saved moves.
func NewSavedMoves(sim *mover.Sim, options savedmoves.ServerOptions, seed uint64) (*MovesMatch, error) {
	server, err := savedmoves.NewServer(sim, options)
	if err != nil {
		return nil, err
	}
	return &MovesMatch{Server: server, Network: newNetwork(server, sim, seed), sets: options.Sets}, server.Update(0)
}

// Join is [Match.Join] with saved moves.
func (m *MovesMatch) Join(character *mover.Component, link Conditions, options savedmoves.ClientOptions) (*MovesPlayer, error) {
	if options.Sets == nil {
		options.Sets = m.sets
	}
	p := &MovesPlayer{}
	client, err := savedmoves.NewClient(m.level, m.sender(&p.up), options)
	if err = errors.Join(err, link.Validate()); err != nil {
		return nil, err
	}
	p.Client, p.Peer = client, m.Server.Accept(m.sender(&p.down))
	p.Peer.Control(character)
	m.connect(&p.Connection, link, p.Client, p.Peer.Receive)
	m.Players = append(m.Players, p)
	return p, nil
}

// Leave is [Match.Leave] with saved moves.
func (m *MovesMatch) Leave(p *MovesPlayer) {
	p.Client.Close()
	p.Peer.Close("")
	m.disconnect(&p.Connection)
	m.Players = slices.DeleteFunc(m.Players, func(other *MovesPlayer) bool { return other == p })
}
