package savedmoves_test

import (
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
)

func TestOnlyTheNearestAreShownAndTheBytesStayLow(t *testing.T) {
	sim := flatSim()
	m := must(netsim.NewSavedMoves(sim, savedmoves.ServerOptions{Sets: []*mover.Set{cmc}, MaxInView: 16}, 1))
	for i := range 24 {
		p := must(m.Join(must(sim.Join(cmc, at(float64(i%5*3000), float64(i/5*3000), 0))), lossy, savedmoves.ClientOptions{}))
		p.FrameTime = time.Second / 60
		mash(p, uint64(i), false)
	}
	check(t, m.Advance(time.Second))
	client := m.Players[0].Client
	before := client.Stats()
	check(t, m.Advance(2*time.Second))
	after, others := client.Stats(), client.Others()
	sent, received := (after.BytesSent-before.BytesSent)/2, (after.BytesReceived-before.BytesReceived)/2
	t.Logf("%d bytes a second sent, and %d received", sent, received)
	if len(others) != 16 || others[15].ID == 24 || sent > 6000 || received > 8000 {
		t.Errorf("%d are in view", len(others))
	}
}
