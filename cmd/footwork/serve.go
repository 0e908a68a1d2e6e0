package main

import (
	"log/slog"
	"os"

	"github.com/footwork-go/footwork/cmd/footwork/internal/serve"
	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
)

var _ = command[serveCommand]("serve", "Host a match over WebTransport and WebSocket.")

type serveCommand struct {
	serve.Job
	JSON bool `help:"Write the log as JSON."`
	setup.Workers
	setup.LivePlugins
}

func (*serveCommand) Help() string {
	return `Clients fetch the set and the level from the server. It also answers at /healthz and /metrics, reports to Agones if AGONES_SDK_HTTP_PORT is set, and stops cleanly on an interrupt.

Example:

    footwork serve parkour --level arena.glb`
}

func (s *serveCommand) Run(c *console) error {
	log := slog.New(slog.NewTextHandler(c.err, nil))
	if s.JSON {
		log = slog.New(slog.NewJSONHandler(c.err, nil))
	}
	server, err := s.Open(c.loader, c.sim, log, os.Getenv("AGONES_SDK_HTTP_PORT"))
	if err != nil {
		return err
	}
	return server.Run(c)
}
