//go:build unix

package plugins

import (
	"context"
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/plugins/internal/pb"
)

// badPlugin breaks the protocol in the way that its parameter names.
type badPlugin struct{ pb.UnimplementedPluginServer }

func (badPlugin) Describe(context.Context, *pb.DescribeRequest) (*pb.Description, error) {
	mode := &pb.Mode{Name: "breach", MovesBy: "free", Parameters: []*pb.Parameter{{Name: "breach", Kind: pb.Kind_KIND_TEXT}}}
	return &pb.Description{Modes: []*pb.Mode{mode}}, nil
}

func (badPlugin) Propose(link pb.Plugin_ProposeServer) error {
	proposals := func(numbers int, notes ...*pb.Note) *pb.ToHost {
		return &pb.ToHost{Body: &pb.ToHost_Proposals{Proposals: &pb.Proposals{Rows: make([]float64, numbers), Notes: notes}}}
	}
	casts := func(casts ...*pb.Cast) *pb.ToHost {
		return &pb.ToHost{Body: &pb.ToHost_Casts{Casts: &pb.Casts{Casts: casts}}}
	}
	replies := map[string]*pb.ToHost{
		"short": proposals(6), "long": proposals(8), "empty": {}, "vast": proposals(maxMessage / 8),
		"stray note": proposals(7, &pb.Note{Row: math.MaxUint32}), "nan event": proposals(7, &pb.Note{Event: "e", Value: math.NaN()}),
		"stray cast": casts(&pb.Cast{Row: 1}), "no casts": casts(),
		"endless casts": casts(&pb.Cast{Reach: math.Inf(1), Toward: &pb.Vector{X: math.NaN()}}),
	}
	for breach := ""; ; {
		in, err := link.Recv()
		if err != nil {
			return err
		}
		if round := in.GetRound(); round != nil {
			breach = round.Batches[0].Texts[0]
		}
		if replies[breach] == nil {
			return nil
		}
		if err := link.Send(replies[breach]); err != nil {
			return err
		}
	}
}

func TestABreachOfTheProtocolIsAFault(t *testing.T) {
	for breach, want := range map[string]string{
		"short": "with 6 numbers, but they need 7", "long": "with 8 numbers", "empty": "with 0 numbers", "vast": "larger than max",
		"stray note": "a note for row", "nan event": "not finite", "stray cast": "a cast for row 1 of 1", "no casts": "casts at once",
		"endless casts": "more than 32 casts", "hanging up": "EOF",
	} {
		t.Run(breach, func(t *testing.T) {
			t.Parallel()
			h := newHarness(t, Options{}, "bad")
			m := newMatch(t, h.load("modes: {breaching: {type: plugin, plugin: bad, params: {breach: "+breach+"}}}"), "breaching", 1)
			m.step()
			m.wantFault(1, mover.Falling, want)
			h.log.await(t, want)
		})
	}
}
