//go:build unix

package plugins

import (
	"context"
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/plugins/internal/pb"
)

// liar breaks the protocol in the way that its parameter names.
type liar struct{ pb.UnimplementedPluginServer }

func (liar) Describe(context.Context, *pb.DescribeRequest) (*pb.Description, error) {
	mode := &pb.Mode{Name: "lie", MovesBy: "free", Parameters: []*pb.Parameter{{Name: "lie", Kind: pb.Kind_KIND_TEXT}}}
	return &pb.Description{Modes: []*pb.Mode{mode}}, nil
}

func (liar) Propose(link pb.Plugin_ProposeServer) error {
	proposals := func(numbers int, notes ...*pb.Note) *pb.ToHost {
		return &pb.ToHost{Body: &pb.ToHost_Proposals{Proposals: &pb.Proposals{Rows: make([]float64, numbers), Notes: notes}}}
	}
	casts := func(casts ...*pb.Cast) *pb.ToHost {
		return &pb.ToHost{Body: &pb.ToHost_Casts{Casts: &pb.Casts{Casts: casts}}}
	}
	lies := map[string]*pb.ToHost{
		"short": proposals(6), "long": proposals(8), "empty": {}, "vast": proposals(maxMessage / 8),
		"stray note": proposals(7, &pb.Note{Row: math.MaxUint32}), "nan event": proposals(7, &pb.Note{Event: "e", Value: math.NaN()}),
		"stray cast": casts(&pb.Cast{Row: 1}), "no casts": casts(),
		"endless casts": casts(&pb.Cast{Reach: math.Inf(1), Toward: &pb.Vector{X: math.NaN()}}),
	}
	for lie := ""; ; {
		in, err := link.Recv()
		if err != nil {
			return err
		}
		if round := in.GetRound(); round != nil {
			lie = round.Batches[0].Texts[0]
		}
		if lies[lie] == nil {
			return nil
		}
		if err := link.Send(lies[lie]); err != nil {
			return err
		}
	}
}

func TestABreachOfTheProtocolIsAFault(t *testing.T) {
	for lie, want := range map[string]string{
		"short": "with 6 numbers, but they need 7", "long": "with 8 numbers", "empty": "with 0 numbers", "vast": "larger than max",
		"stray note": "a note for row", "nan event": "not finite", "stray cast": "a cast for row 1 of 1", "no casts": "casts at once",
		"endless casts": "more than 32 casts", "hanging up": "EOF",
	} {
		t.Run(lie, func(t *testing.T) {
			t.Parallel()
			h := newHarness(t, Options{}, "liar")
			m := newMatch(t, h.load("modes: {lying: {type: plugin, plugin: liar, params: {lie: "+lie+"}}}"), "lying", 1)
			m.step()
			m.wantFault(1, mover.Falling, want)
			h.log.await(t, want)
		})
	}
}
