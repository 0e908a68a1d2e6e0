package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// swingLevel has a body that never rests, beside the way that the player runs.
const swingLevel = `
version: 1
places: {spawn: {position: [0, 0, 90.15]}}
pieces:
  - box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}
  - box: {min: [200, -2000, 290], max: [400, 2000, 310]}
    body: {mass: 50, spin_damping: 0, hinge: {at: [400, 0, 300], axis: [0, 1, 0]}}
`

func TestThePagePredictsOverBothTransportsInChromium(t *testing.T) {
	chromium, noChromium := exec.LookPath("chromium")
	_, noNode := exec.LookPath("node")
	playwright, _ := filepath.Abs("../../.ci/node_modules/playwright-core")
	_, noPlaywright := os.Stat(playwright)
	if err := cmp.Or(noChromium, noNode, noPlaywright); err != nil || testing.Short() {
		t.Skip("it starts a browser, and needs chromium, node and npm ci in .ci:", err)
	}
	handler, err := newSite()
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(handler)
	defer site.Close()

	design, badSet := defs.Loader{}.LoadDesign("parkour")
	level, badLevel := defs.Loader{FS: fstest.MapFS{"level.yaml": {Data: []byte(swingLevel)}}}.LoadLevel("level.yaml")
	if err := cmp.Or(badSet, badLevel); err != nil {
		t.Fatal(err)
	}
	token, players := rand.Text(), map[*server.Player]bool{}
	server, err := server.Listen(mover.NewSim(level.NewWorld(), mover.Options{}), server.Options{
		Match: rollback.ServerOptions{Sets: []*mover.Set{design.Set}}, Spawns: []mover.Spawn{level.Spawn()},
		Transport: transport.Options{Address: "127.0.0.1:0", Token: token, Files: transport.Files{Set: design.Bundle(), Level: level.Bundle()}},
		OnConnect: func(p *server.Player) { players[p] = true; _ = p.Send([]byte("hello")) },
		Log:       slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	said, err := exec.CommandContext(ctx, "node", "testdata/play.mjs", playwright, chromium, site.URL, server.URL(), token).CombinedOutput()
	t.Logf("%s", said)
	stop()
	if err := cmp.Or(err, <-stopped); err != nil || len(players) != 2 {
		t.Fatalf("two pages were %d players: %v", len(players), err)
	}
}
