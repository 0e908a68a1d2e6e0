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

	"github.com/footwork-go/footwork/backends/server"
)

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

	job := server.Job{Set: "parkour", Level: "course", Listen: "127.0.0.1:0", Token: rand.Text(), MaxClients: 4, TickRate: 60, SnapshotRate: 20, MaxInView: 32}
	server, err := job.Open(server.Host{Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	said, err := exec.CommandContext(ctx, "node", "testdata/play.mjs", playwright, chromium, site.URL, server.URL(), job.Token).CombinedOutput()
	t.Logf("%s", said)
	stop()
	if err := cmp.Or(err, <-stopped); err != nil {
		t.Fatal(err)
	}
}
