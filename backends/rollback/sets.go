package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// AddSet lets characters have one more set from now on. A client that lacks it is closed, or
// refused, with a message that names it.
func (s *Server) AddSet(set *mover.Set) error {
	added, err := s.match.AddSet(&modelErrors, set)
	for _, p := range s.peers {
		if added && p.Admitted() {
			p.controlStream.Write(netcode.WriteSet(&s.message, set), true)
		}
	}
	return err
}

// AddSet gives the client one more set, as if it had been in its options. Call it before the
// server's [Server.AddSet].
func (c *Client) AddSet(set *mover.Set) error { return c.conn.AddSet(set) }
