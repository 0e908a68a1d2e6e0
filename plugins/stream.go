package plugins

import (
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/internal/pb"
)

// stream carries one goroutine's rounds to a process.
type stream struct {
	rpc     pb.Plugin_ProposeClient
	timeout *time.Timer
}

// answer makes a call. Any failure of it is the end of the process.
func (p *process) answer(round *bridge.Round, deadline time.Duration) error {
	if p.ctx.Err() != nil {
		return p.failure()
	}
	s := p.streams.Get()
	defer p.streams.Put(s)
	if s.timeout == nil {
		s.timeout = time.AfterFunc(deadline, func() { p.fail(fmt.Errorf("it did not answer within %v", deadline)) })
	} else {
		s.timeout.Reset(deadline)
	}
	defer s.timeout.Stop()
	err := s.exchange(p, round)
	if err == nil {
		return nil
	}
	p.fail(p.rootCause(err, deadline))
	return p.failure()
}

// exchange sends a round, and answers casts until the proposals come.
func (s *stream) exchange(p *process, round *bridge.Round) (err error) {
	if s.rpc == nil {
		if s.rpc, err = p.service.Propose(p.ctx, grpc.ForceCodecV2(&codec{}), grpc.MaxCallRecvMsgSize(maxMessage)); err != nil {
			return connectionError{err}
		}
	}
	out := &pb.ToPlugin{Body: &pb.ToPlugin_Round{Round: roundToProto(round)}}
	for {
		_ = s.rpc.Send(out) // receiving tells why it failed
		in := &pb.ToHost{Body: &pb.ToHost_Proposals{Proposals: &pb.Proposals{Rows: round.Answers[:0]}}}
		if err := s.rpc.RecvMsg(in); err != nil {
			return connectionError{err}
		}
		if proposals := in.GetProposals(); proposals != nil {
			round.Answers, round.Notes = proposals.Rows, appendNotes(round.Notes, proposals.Notes)
			return nil
		}
		hits, err := answerCasts(round, in.GetCasts().GetCasts())
		if err != nil {
			return err
		}
		out = &pb.ToPlugin{Body: &pb.ToPlugin_Hits{Hits: hits}}
	}
}

func answerCasts(round *bridge.Round, casts []*pb.Cast) (*pb.Hits, error) {
	if len(casts) == 0 || len(casts) > maxCastsAtOnce {
		return nil, errors.New("it must ask for from 1 to 30,000 casts at once")
	}
	hits := &pb.Hits{Rows: make([]float64, len(casts)*bridge.HitWidth)}
	for i, c := range casts {
		result, err := round.Cast(bridge.Cast{Row: int(c.Row), Ray: c.Ray, Start: vecFromProto(c.Start), Toward: vecFromProto(c.Toward), Reach: c.Reach})
		if err != nil {
			return nil, err
		}
		bridge.PutHit(hits.Rows[i*bridge.HitWidth:][:bridge.HitWidth], &result)
	}
	return hits, nil
}

// maxCastsAtOnce keeps their hits under gRPC's usual limit of 4 MB.
const maxCastsAtOnce = 30_000
