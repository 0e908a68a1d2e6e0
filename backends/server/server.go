// Package server hosts one match online: a rollback server on the wall clock, behind both
// transports, with spawning, health checks, Prometheus metrics and Agones. It is the
// server of the command footwork serve.
//
// Give [Listen] a Sim, the sets and the spawns, and call [Server.Run]. Each client that is
// admitted gets a character, which leaves with it. Any character that falls far under the
// world is spawned again.
//
// The Sim belongs to the goroutine that calls Run until that returns, so game code acts in
// the BeforeTick and AfterTick of [Options.Match]. No client can hold up a tick. For other
// rules of joining, use packages rollback and transport directly.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

// Options say what to serve, and to whom. They need Match.Sets, Spawns and Transport.Address.
type Options struct {
	// Match has the sets and the rates. Players get the first set.
	Match rollback.ServerOptions
	// Spawns are used in turn. A character starts on the nearest free floor around its spawn.
	Spawns []mover.Spawn
	// Transport has the address, the token and the files that clients fetch. The server
	// supplies its Health, Metrics, OnRefused and Log.
	Transport transport.Options
	// Log, if not nil, is told who joins, leaves and is refused.
	Log *slog.Logger
	// AgonesPort is the value of AGONES_SDK_HTTP_PORT. If it is not empty, the server
	// reports to the Agones sidecar at that port on localhost.
	AgonesPort string
	// OnStop is the place to finish a recording. It is called when the clients have gone,
	// and before Agones is told, which may then end the process. Run returns its error.
	OnStop func() error
}

// Server is a match that is listening.
type Server struct {
	log      *slog.Logger
	match    *match
	listener *transport.Listener
	metrics  *metrics
	agones   *agones
	onStop   func() error
}

// Listen opens the port for a match on a Sim, which nothing else may step from now on.
// [Server.Run] or [Server.Close] must follow.
func Listen(sim *mover.Sim, options Options) (_ *Server, err error) {
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s := &Server{log: log, metrics: newMetrics(log), onStop: options.OnStop}
	if s.agones, err = newAgones(options.AgonesPort, log); err != nil {
		return nil, err
	}
	if s.match, err = newMatch(sim, options, log, s.metrics); err != nil {
		return nil, err
	}
	t := options.Transport
	t.Health, t.Metrics, t.OnRefused, t.Log = http.HandlerFunc(s.metrics.serveHealth), s.metrics.handler(), s.metrics.refuse, log
	if s.listener, err = transport.Listen(t); err != nil {
		return nil, err
	}
	return s, nil
}

// URL returns the address that clients connect to.
func (s *Server) URL() string { return s.listener.URL() }

// Insecure reports whether other machines can reach a port that is not encrypted.
func (s *Server) Insecure() bool { return s.listener.Insecure() }

// Close frees the port of a server that is not to be run.
func (s *Server) Close() { s.listener.Close() }

// Run plays the match until the context ends or a socket fails. Then it tells the clients
// and frees the port. Call it once.
func (s *Server) Run(ctx context.Context) error {
	stopAgones := s.agones.start(s.metrics.healthy)
	err := s.play(ctx)
	s.match.disconnectAll("the server is stopping")
	s.Close()
	if s.onStop != nil {
		err = errors.Join(err, s.onStop())
	}
	stopAgones()
	s.log.Info("stopped", "ticks", s.match.sim.Tick())
	return err
}

func (s *Server) play(ctx context.Context) error {
	// Every packet leaves garbage, and a collection stalls a tick or two. This block is never
	// touched, but a small heap then grows by as much more between collections.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-s.listener.Failed():
			return fmt.Errorf("the server's socket has failed: %w", err)
		case conn := <-s.listener.Accepted():
			s.match.accept(conn)
		case <-timer.C:
			timer.Reset(time.Until(s.match.tick()))
		}
	}
}
