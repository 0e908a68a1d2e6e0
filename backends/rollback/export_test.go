package rollback

import (
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
)

// Misreport changes the view that came with the client's latest input, as a client that lies would have.
func (p *Peer) Misreport(lie func(*netcode.View)) {
	lie(&p.inputs.last.View)
}

// ForceReplay makes the next Update roll back, as if the server had disagreed.
func (c *Client) ForceReplay() { c.stale = true }

// ConfirmedCharacters returns everyone who is predicted, as the server last had them.
func (c *Client) ConfirmedCharacters() []mover.Character { return c.confirmed.Exact }

// Predicted returns the client's own Component for a character, or nil.
func (c *Client) Predicted(id mover.ID) *mover.Component { return c.sim.Character(id) }

// NewestTick returns the tick of the newest snapshot that has arrived.
func (c *Client) NewestTick() int64 { return c.match.NetFrameTick(c.in.newest().NetFrame) }

// Steps returns how many ticks the client has stepped, replays included.
func (c *Client) Steps() int64 { return c.steps }
