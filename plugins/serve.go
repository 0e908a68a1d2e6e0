package plugins

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/internal/pb"
	"github.com/footwork-go/footwork/plugins/steer"
)

// Serve makes this program a plugin with these modes. It is all that main needs:
//
//	func main() { plugins.Serve(&Grapple{}) }
//
// The plugin's name is that of its program. Serve ends the program when the host ends, or
// with a message if no host started it or a mode is declared wrongly. What the program
// prints goes to the host's log. Propose may be called from several goroutines at once, on
// different values.
func Serve(modes ...steer.Mode) {
	local, err := localPlugin(modes)
	if err == nil && os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue {
		err = fmt.Errorf("this is a Footwork plugin, which a game starts; try: footwork plugin check %s", os.Args[0])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the host is gone
		os.Exit(0)
	}()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         plugin.PluginSet{serviceName: &service{server: &server{local: local}}},
		GRPCServer:      newServer,
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
	})
	os.Exit(0)
}

func localPlugin(modes []steer.Mode) (*bridge.Plugin, error) {
	const name = "served"
	var types registry.Registry
	if err := steer.Register(&types, name, modes...); err != nil {
		return nil, errors.Unwrap(err)
	}
	catalog, err := bridge.CatalogOf(&types)
	if err != nil {
		return nil, err
	}
	return catalog.Find(name)
}

// server is the plugin's end of the protocol.
type server struct {
	pb.UnimplementedPluginServer
	local *bridge.Plugin
}

func (s *server) Describe(context.Context, *pb.DescribeRequest) (*pb.Description, error) {
	description := &pb.Description{}
	for _, mode := range s.local.Modes {
		description.Modes = append(description.Modes, modeToProto(&mode.Description))
	}
	return description, nil
}

func (s *server) Propose(link pb.Plugin_ProposeServer) error {
	round := &bridge.Round{Cast: func(c bridge.Cast) (mover.ProbeResult, error) { return requestCast(link, c) }}
	for {
		in := &pb.ToPlugin{Body: &pb.ToPlugin_Round{Round: &pb.Round{Rows: round.Rows[:0]}}}
		err := link.RecvMsg(in)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = s.unpack(in.GetRound(), round)
		}
		if err == nil {
			err = s.local.Proposer.Answer(round)
		}
		if err == nil {
			err = link.Send(&pb.ToHost{Body: &pb.ToHost_Proposals{Proposals: &pb.Proposals{Rows: round.Answers, Notes: notesToProto(round.Notes)}}})
		}
		if err != nil {
			return err
		}
	}
}

var errMalformed = errors.New("the host's message does not fit the plugin's description")

func (s *server) unpack(in *pb.Round, round *bridge.Round) error {
	round.Batches, round.Rows, round.Answers, round.Notes = round.Batches[:0], in.GetRows(), round.Answers[:0], round.Notes[:0]
	var numbers uint64
	for _, b := range in.GetBatches() {
		if b.Mode >= uint32(len(s.local.Modes)) || len(b.Texts) != s.local.Modes[b.Mode].Texts {
			return errMalformed
		}
		mode := s.local.Modes[b.Mode]
		round.Batches = append(round.Batches, bridge.Batch{Mode: mode, Count: int(b.Count), Texts: b.Texts})
		numbers += uint64(b.Count) * uint64(mode.RowWidth)
	}
	if numbers != uint64(len(round.Rows)) {
		return errMalformed
	}
	return nil
}

func requestCast(link pb.Plugin_ProposeServer, c bridge.Cast) (result mover.ProbeResult, err error) {
	cast := &pb.Cast{Row: uint32(c.Row), Ray: c.Ray, Start: vecToProto(c.Start), Toward: vecToProto(c.Toward), Reach: c.Reach}
	if err := link.Send(&pb.ToHost{Body: &pb.ToHost_Casts{Casts: &pb.Casts{Casts: []*pb.Cast{cast}}}}); err != nil {
		return result, err
	}
	in, err := link.Recv()
	if err != nil {
		return result, err
	}
	if len(in.GetHits().GetRows()) != bridge.HitWidth {
		return result, errMalformed
	}
	bridge.GetHit(in.GetHits().GetRows(), &result)
	return result, nil
}
