// Package serve does what footwork serve asks: it loads a match's files, and hosts and
// records it with package server.
package serve

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Job is what to serve, and to whom. Its fields are the command's flags.
type Job struct {
	Set   string `arg:"" optional:"" default:"third_person" help:"A built-in set or a file."`
	Level string `default:"course" placeholder:"LEVEL" help:"A built-in level, a level file or a mesh. Default: ${default}."`

	Listen string   `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where to listen, on TCP and UDP. Beyond loopback it needs a token and TLS. Default: ${default}."`
	Token  string   `env:"FOOTWORK_TOKEN" help:"What clients must show to join: 16 characters or more."`
	Origin []string `placeholder:"URL" help:"An origin whose pages may join, besides those on loopback. Repeat it for several."`
	Cert   string   `placeholder:"FILE" help:"A certificate chain in PEM. Beyond loopback it is needed, unless a proxy ends TLS."`
	Key    string   `placeholder:"FILE" help:"The certificate's private key, in PEM."`

	BehindProxy     bool          `help:"A proxy ends TLS, and nothing else can reach the TCP port."`
	ReconnectWindow time.Duration `default:"1m" placeholder:"TIME" help:"How long a character waits for a player who has dropped, or 0 for not at all. Default: ${default}."`
	EmptyTimeout    time.Duration `placeholder:"TIME" help:"Stop when a match that has begun has had no player for so long. Default: 1m under Agones, and otherwise never."`

	Backend      string  `default:"rollback" enum:"rollback,saved_moves" placeholder:"NAME" help:"The network model: rollback or saved_moves. Clients follow it. Default: ${default}."`
	MaxClients   int     `default:"256" placeholder:"N" help:"How many may be connected at once. Default: ${default}."`
	TickRate     float64 `default:"60" placeholder:"HZ" help:"Ticks a second. Default: ${default}."`
	SnapshotRate float64 `default:"20" placeholder:"HZ" help:"Snapshots a second for each client. Default: ${default}."`
	MaxInView    int     `default:"32" placeholder:"N" help:"How many others a client is shown, the nearest first. Default: ${default}."`
	ViewDistance float64 `placeholder:"CM" help:"How far a client sees others. Default: no limit."`
	Predicted    int     `placeholder:"N" help:"How many of the nearest others each client predicts, up to 16."`

	Record string `placeholder:"FILE" help:"Record the match, for footwork replay."`
}

// maxClients bounds MaxClients, well above what one tick can serve.
const maxClients = 10_000

const savedMoves = "saved_moves"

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
	if j.Backend == savedMoves && j.Predicted != 0 {
		return errors.New("with saved moves a client predicts only its own character; leave out --predicted")
	}
	return errors.Join(
		within("max-clients", float64(j.MaxClients), 1, maxClients),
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

// savedMoves returns the same options for the other model, or nil if that is not asked for.
func (j *Job) savedMoves(o rollback.ServerOptions) *savedmoves.ServerOptions {
	if j.Backend != savedMoves {
		return nil
	}
	return &savedmoves.ServerOptions{
		Sets: o.Sets, Level: o.Level, TickRate: o.TickRate, SnapshotRate: o.SnapshotRate, ViewDistance: o.ViewDistance, MaxInView: o.MaxInView, AfterTick: o.AfterTick,
	}
}

// Open loads the match and opens its port. The server's Run must follow.
func (j *Job) Open(loader defs.Loader, simOptions mover.Options, log *slog.Logger, agonesPort string) (*server.Server, error) {
	design, badSet := loader.LoadDesign(j.Set)
	level, badLevel := loader.LoadLevel(j.Level)
	certificate, badCertificate := j.certificate()
	if err := cmp.Or(j.check(), badSet, badLevel, badCertificate); err != nil {
		return nil, err
	}
	for _, warning := range append(design.Warnings, level.Warnings...) {
		log.Warn(warning.String())
	}
	var recording *recorder
	sim := mover.NewSim(level.NewWorld(), simOptions)
	match := rollback.ServerOptions{
		Sets: []*mover.Set{design.Set}, Level: level.Name, TickRate: j.TickRate, SnapshotRate: j.SnapshotRate,
		ViewDistance: j.ViewDistance, MaxInView: j.MaxInView, Predicted: j.Predicted,
		AfterTick: func(f *mover.Frame) { recording.record(f) },
	}
	s, err := server.Listen(sim, server.Options{
		Match: match, SavedMoves: j.savedMoves(match),
		Transport: transport.Options{
			Address: j.Listen, Token: j.Token, Origins: j.Origin, Certificate: certificate, BehindProxy: j.BehindProxy, MaxClients: j.MaxClients,
			Files: transport.Files{Set: design.Bundle(), Level: level.Bundle()},
		},
		ReconnectWindow: cmp.Or(j.ReconnectWindow, -1), EmptyTimeout: j.EmptyTimeout,
		Spawns: []mover.Spawn{level.Spawn()}, Log: log, AgonesPort: agonesPort, OnStop: func() error { return recording.finish() },
	})
	if err != nil {
		return nil, withFlagHint(err)
	}
	if j.Record != "" {
		if recording, err = newRecorder(j.Record, sim, design, log); err != nil {
			s.Close()
			return nil, err
		}
	}
	log.Info("serving", "url", s.URL(), "set", design.Set.Name(), "map", level.Name, "tick_rate", j.TickRate)
	return s, nil
}

// withFlagHint names the flag that mends an error.
func withFlagHint(err error) error {
	if errors.Is(err, transport.ErrNeedsToken) {
		return fmt.Errorf("%w; set FOOTWORK_TOKEN or give --token", err)
	}
	if errors.Is(err, transport.ErrNeedsTLS) {
		return fmt.Errorf("%w; give --cert and --key, or --behind-proxy", err)
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	return err
}
