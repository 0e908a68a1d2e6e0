package rollback

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

var errNoRoomForSet = fmt.Errorf("rollback: AddSet needs a set, and a match has at most %d", netcode.MaxSets)

// AddSet lets characters have one more set from now on. A client that lacks it is closed, or
// refused, with a message that names it.
func (s *Server) AddSet(set *mover.Set) error {
	switch {
	case set != nil && s.match.Index(set) >= 0:
		return nil
	case set == nil || len(s.match.Sets) == netcode.MaxSets:
		return errNoRoomForSet
	}
	s.match.AddSet(set)
	for _, p := range s.peers {
		if p.Admitted() {
			p.sendSet(set)
		}
	}
	return nil
}

func (p *Peer) sendSet(set *mover.Set) {
	w := &p.server.message
	w.Reset()
	w.Byte(byte(netcode.ControlSet))
	w.Word(set.Digest())
	w.Text(set.Name())
	p.controlStream.Write(w.Bytes, true)
}

// AddSet gives the client one more set, as if it had been in its options. Call it before the
// server's [Server.AddSet].
func (c *Client) AddSet(set *mover.Set) error {
	switch {
	case set != nil && slices.Contains(c.hello.Sets, set.Digest()):
		return nil
	case set == nil || len(c.hello.Sets) == netcode.MaxSets:
		return errNoRoomForSet
	}
	c.options.Sets, c.hello.Sets = append(c.options.Sets, set), append(c.hello.Sets, set.Digest())
	return nil
}

func (c *Client) onSet(r *wire.Reader) {
	digest, name := r.Word(), r.Text()
	i := slices.Index(c.hello.Sets, digest)
	switch {
	case !r.Require(len(c.match.Sets) < netcode.MaxSets):
	case i < 0:
		c.out.Disconnect("")
		c.err = netcode.WithReason(ErrClosed, fmt.Sprintf("the server has added the set %q, which the client lacks or has another version of; give it to the client's AddSet first", name))
		r.Fail(errors.ErrUnsupported)
	default:
		c.match.AddSet(c.options.Sets[i])
	}
}
