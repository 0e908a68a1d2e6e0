package server

import (
	"errors"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
)

// modelServer is what a match asks of the server of either network model.
type modelServer interface {
	AddSet(set *mover.Set) error
	Update(now time.Duration) error
	NextUpdate() time.Duration
}

// modelPeer is that server's end of a connection.
type modelPeer interface {
	Receive(now time.Duration, packet []byte)
	Admitted() bool
	Control(c *mover.Component)
	Err() error
	Close(reason string)
	Stats() rollback.PeerStats
}

func (m *match) startModel() error {
	if m.options.SavedMoves != nil {
		options := *m.options.SavedMoves
		m.gameAfterTick, options.AfterTick = options.AfterTick, m.afterTick
		server, err := savedmoves.NewServer(m.sim, options)
		if err == nil {
			m.server, m.set, m.newPeer = server, options.Sets[0], func(send func([]byte)) modelPeer { return server.Accept(send) }
		}
		return err
	}
	options := m.options.Match
	m.gameAfterTick, options.AfterTick = options.AfterTick, m.afterTick
	server, err := rollback.NewServer(m.sim, options)
	if err == nil {
		m.server, m.set, m.newPeer = server, options.Sets[0], func(send func([]byte)) modelPeer { return server.Accept(send) }
	}
	return err
}

func isMismatch(err error) bool {
	return errors.Is(err, rollback.ErrRefused) || errors.Is(err, savedmoves.ErrRefused)
}
