// Package server runs one match as a real server: a rollback server on the wall clock,
// behind both transports, with health, metrics and logs.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Job is what to serve, and to whom. Its fields are the command's flags.
type Job struct {
	Set   string `arg:"" optional:"" default:"third_person" help:"A built-in set or a file."`
	Level string `default:"course" placeholder:"LEVEL" help:"A built-in level, a level file or a mesh. Default: ${default}."`

	Listen string   `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where to listen, on TCP and UDP. Beyond loopback it needs a token. Default: ${default}."`
	Token  string   `env:"FOOTWORK_TOKEN" help:"What clients must show to join: 16 characters or more."`
	Origin []string `placeholder:"URL" help:"An origin whose pages may join, besides those on loopback. Repeat it for several."`
	Cert   string   `placeholder:"FILE" help:"A certificate chain in PEM. Without one, WebSocket is not encrypted and WebTransport signs its own."`
	Key    string   `placeholder:"FILE" help:"The certificate's private key, in PEM."`

	MaxClients   int     `default:"256" placeholder:"N" help:"How many may be connected at once. Default: ${default}."`
	TickRate     float64 `default:"60" placeholder:"HZ" help:"Ticks a second. Default: ${default}."`
	SnapshotRate float64 `default:"20" placeholder:"HZ" help:"Snapshots a second for each client. Default: ${default}."`
	MaxInView    int     `default:"32" placeholder:"N" help:"How many others a client is shown, the nearest first. Default: ${default}."`
	ViewDistance float64 `placeholder:"CM" help:"How far a client sees others. Default: no limit."`
	Predicted    int     `placeholder:"N" help:"How many of the nearest others each client predicts, up to 16."`

	Record string `placeholder:"FILE" help:"Record the match, for footwork replay."`
}

// Host is what the program gives a server.
type Host struct {
	Loader defs.Loader
	Sim    mover.Options
	Log    *slog.Logger
	// AgonesPort is the value of AGONES_SDK_HTTP_PORT.
	AgonesPort string
}

// Server is a match that is listening.
type Server struct {
	log      *slog.Logger
	match    *match
	listener *transport.Listener
	metrics  *metrics
	agones   *agones
	tape     *tape
}

// mostClients bounds MaxClients, well above what one tick can serve.
const mostClients = 10_000

func (j *Job) check() error {
	within := func(flag string, value, least, most float64) error {
		if value >= least && value <= most {
			return nil
		}
		return fmt.Errorf("--%s is %g; it must be from %g to %.0f", flag, value, least, most)
	}
	if (j.Cert == "") != (j.Key == "") {
		return errors.New("--cert and --key go together")
	}
	return errors.Join(
		within("max-clients", float64(j.MaxClients), 1, mostClients),
		within("tick-rate", j.TickRate, 1, 1000),
		within("snapshot-rate", j.SnapshotRate, 1, 1000),
		within("max-in-view", float64(j.MaxInView), 1, 512),
		within("view-distance", j.ViewDistance, 0, 1e9),
		within("predicted", float64(j.Predicted), 0, 16),
	)
}

func (j *Job) certificate() (*tls.Certificate, error) {
	if j.Cert == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(j.Cert, j.Key)
	if err != nil {
		return nil, fmt.Errorf("--cert %s and --key %s: %w", j.Cert, j.Key, err)
	}
	return &pair, nil
}

// Open loads the match and listens. [Server.Run] must follow.
func (j *Job) Open(host Host) (_ *Server, err error) {
	s := &Server{log: host.Log, metrics: newMetrics(host.Log)}
	design, badSet := host.Loader.LoadDesign(j.Set)
	level, badLevel := host.Loader.LoadLevel(j.Level)
	certificate, badCertificate := j.certificate()
	s.agones, err = newAgones(host.AgonesPort, host.Log)
	if err := cmp.Or(j.check(), badSet, badLevel, badCertificate, err); err != nil {
		return nil, err
	}
	for _, warning := range append(design.Warnings, level.Warnings...) {
		s.log.Warn(warning.String())
	}
	if s.match, err = newMatch(j, design.Set, level, host, s.metrics); err != nil {
		return nil, err
	}
	s.listener, err = transport.Listen(transport.Options{
		Address: j.Listen, Token: j.Token, Origins: j.Origin, Certificate: certificate, MaxClients: j.MaxClients,
		Files:  transport.Files{Set: design.Bundle(), Level: level.Bundle()},
		Health: s.metrics.healthHandler(), Metrics: s.metrics.handler(), Refused: s.metrics.refuse, Log: s.log,
	})
	if err != nil {
		return nil, err
	}
	if j.Record != "" {
		if s.tape, err = newTape(j.Record, s.match.sim, design, s.log); err != nil {
			s.listener.Close()
			return nil, err
		}
		s.match.record = s.tape.record
	}
	s.log.Info("serving", "url", s.URL(), "set", design.Set.Name(), "map", level.Name, "tick_rate", j.TickRate)
	if s.listener.Exposed() {
		s.log.Warn("the token and WebSocket traffic are not encrypted; give --cert and --key, or serve behind a proxy that does TLS")
	}
	return s, nil
}

// URL returns the address that clients connect to.
func (s *Server) URL() string { return s.listener.URL() }

// Run plays the match until the context ends. Then it tells the clients, finishes the
// recording and frees the port.
func (s *Server) Run(ctx context.Context) error {
	stopAgones := s.agones.attend(s.metrics.healthy)
	err := s.play(ctx)
	s.match.dismissAll("the server is stopping")
	s.listener.Close()
	err = errors.Join(err, s.tape.finish())
	stopAgones() // last, since Agones may then end the process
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
