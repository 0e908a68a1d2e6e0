// Package server hosts one match online: either network model on the wall clock, behind both
// transports, with spawning, health checks, Prometheus metrics and Agones. It is the
// server of the command footwork serve.
//
// Give [Listen] a Sim, the sets and the spawns, and call [Server.Run]. Each client that is
// admitted is a [Player] with a character, which waits for a while if the connection drops. Any
// character that falls far under the world is spawned again. Package client is the other end.
//
// The Sim and the players belong to the goroutine that calls Run until that returns, so game code
// acts in the hooks of [Options] and of its Match, or through [Server.Do]. No client can hold up a tick.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

// Options say what to serve, and to whom. They need sets, Spawns and Transport.Address.
type Options struct {
	// Match has the sets, the rates and the hooks of each tick. Players get the first set.
	Match rollback.ServerOptions
	// SavedMoves, if not nil, takes the place of Match, and the match uses that network model.
	SavedMoves *savedmoves.ServerOptions
	// Spawns are used in turn. A character starts on the nearest free floor around its spawn.
	Spawns []mover.Spawn
	// Transport has the address, the token or the hook that admits, and the files that clients fetch. The server
	// supplies its SavedMoves, Health, Metrics, OnRefused and Log. Players who are away count towards its MaxClients.
	Transport transport.Options

	// Spawn, if not nil, joins a new player's character to the Sim. It may return none, for a spectator, or an
	// error, which turns the player out and is shown to them.
	Spawn func(p *Player) (*mover.Component, error)
	// OnConnect is called after Spawn, and again each time that the player comes back. It is the place to send
	// them the state of the game.
	OnConnect func(p *Player)
	// OnMessage is given each of a player's messages. It must copy one that it keeps.
	OnMessage func(p *Player, message []byte)
	// OnLeave is called when a player has gone for good, before their character leaves.
	OnLeave func(p *Player, why error)

	// ReconnectWindow is how long the character of a player who has dropped waits for them. Zero is a minute, and
	// less is not at all.
	ReconnectWindow time.Duration
	// EmptyTimeout ends a match that has begun, and has then had no player for so long. It begins with its first
	// player, or when Agones allocates it. Zero is a minute under Agones and otherwise never, and less is never.
	EmptyTimeout time.Duration
	// MessageRate is how many messages a second a player may send, averaged over 10 s. Zero is 200.
	MessageRate int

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
	calls    chan func()
	closed   context.Context
	close    context.CancelFunc
	closing  sync.Once
	due      time.Time // when Update next has something to do
}

// Listen opens the port for a match on a Sim, which nothing else may step from now on.
// [Server.Run] or [Server.Close] must follow.
func Listen(sim *mover.Sim, options Options) (_ *Server, err error) {
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s := &Server{log: log, metrics: newMetrics(log), onStop: options.OnStop, calls: make(chan func())}
	if s.agones, err = newAgones(options.AgonesPort, log); err != nil {
		return nil, err
	}
	if options.EmptyTimeout == 0 && s.agones != nil {
		options.EmptyTimeout = time.Minute
	}
	if s.match, err = newMatch(sim, options, log, s.metrics); err != nil {
		return nil, err
	}
	t := options.Transport
	t.SavedMoves = options.SavedMoves != nil
	t.Health, t.Metrics, t.OnRefused, t.Log = http.HandlerFunc(s.metrics.serveHealth), s.metrics.handler(), s.metrics.refuse, log
	if s.listener, err = transport.Listen(t); err != nil {
		return nil, err
	}
	s.closed, s.close = context.WithCancel(context.Background())
	return s, nil
}

// URL returns the address that clients connect to.
func (s *Server) URL() string { return s.listener.URL() }

// Players goes through the players, those who are away too, in the order of their joining.
func (s *Server) Players() iter.Seq[*Player] { return slices.Values(s.match.players) }

// NextSpawn returns free floor around the next of [Options.Spawns], with room for the first set.
func (s *Server) NextSpawn() mover.Spawn { return s.match.nextSpawn() }

// Broadcast sends a reliable message to each player who is connected. One who is too far behind to take it
// is dropped, to come back and be sent the game afresh. The error tells of a message that is too large.
func (s *Server) Broadcast(message []byte) error {
	for _, p := range s.match.players {
		switch err := p.Send(message); {
		case errors.Is(err, messages.ErrBacklog):
			p.conn.err = err
		case len(message) > messages.MaxReliable && errors.Is(err, messages.ErrTooLarge):
			return err
		}
	}
	return nil
}

// Rollback returns the match's server, for Schedule, Horizon, Cancel and PoseAt. With saved moves it is nil.
func (s *Server) Rollback() *rollback.Server {
	server, _ := s.match.server.(*rollback.Server)
	return server
}

// AddSet lets characters have one more set from now on. A client that lacks it fetches the file, such
// as a bundle of package defs, and comes back to its character.
func (s *Server) AddSet(set *mover.Set, file []byte) error {
	err := s.match.server.AddSet(set)
	if err == nil && file != nil {
		s.listener.AddSet(file)
	}
	return err
}

// Do runs a function between two ticks, and waits for it. It is for other goroutines, and never for a hook.
// The result is false if the match is over.
func (s *Server) Do(f func()) bool {
	done := make(chan struct{})
	select {
	case s.calls <- func() { defer close(done); f() }:
		<-done
		return true
	case <-s.closed.Done():
		return false
	}
}

// Close tells the clients and frees the port, for a server that is not to be run.
func (s *Server) Close() {
	s.closing.Do(func() { s.match.disconnectAll("the server is stopping") })
	s.close()
	s.listener.Close()
}

// Update takes the place of Run in a game that has a loop of its own. It steps the ticks that are due and never
// waits, so call it at least once a tick, and [Server.Close] at the end. An error means that a socket has failed.
// Do, EmptyTimeout, OnStop and Agones need Run.
func (s *Server) Update() error {
	for {
		select {
		case err := <-s.listener.Failed():
			return socketError(err)
		case conn := <-s.listener.Accepted():
			s.match.accept(conn)
		default:
			if !time.Now().Before(s.due) {
				s.due = s.match.tick()
			}
			return nil
		}
	}
}

func socketError(err error) error { return fmt.Errorf("the server's socket has failed: %w", err) }

// Run plays the match until the context ends, it has been empty for too long or a socket fails. Then it
// tells the clients and frees the port. Call it once.
func (s *Server) Run(ctx context.Context) error {
	stopAgones := s.agones.start(s.metrics.healthy)
	err := s.play(ctx)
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
			return socketError(err)
		case conn := <-s.listener.Accepted():
			s.match.accept(conn)
		case call := <-s.calls:
			call()
		case <-timer.C:
			timer.Reset(time.Until(s.match.tick()))
			if len(s.match.players) > 0 {
				s.agones.allocate()
			}
			if s.match.hasBeenEmpty(s.agones.isAllocated(), time.Now()) {
				s.log.Info("the match is empty")
				return nil
			}
		}
	}
}
