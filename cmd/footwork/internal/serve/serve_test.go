package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/bots"
	"github.com/footwork-go/footwork/mover"
)

const token = "0123456789abcdef"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// syncBuffer is text that several goroutines write.
type syncBuffer struct {
	sync.Mutex
	text string
}

func (l *syncBuffer) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	l.text += string(data)
	return len(data), nil
}

func (l *syncBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text
}

func await(t *testing.T, read func() string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		for giveUp := time.Now().Add(time.Minute); !regexp.MustCompile(pattern).MatchString(read()); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(giveUp) {
				t.Fatalf("want %s in:\n%s", pattern, read())
			}
		}
	}
}

func page(s *server.Server, path string) func() string {
	return func() string {
		response := must(http.Get(s.URL() + path))
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
}

func TestBotsPlayARecordedMatchUntilItStops(t *testing.T) {
	for _, backend := range []string{"rollback", savedMoves} {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			playWithBots(t, backend)
		})
	}
}

func TestAReconnectWindowOfZeroKeepsNoCharacter(t *testing.T) {
	log := new(syncBuffer)
	j := &Job{Set: "cmc", Level: "course", Listen: "127.0.0.1:0", Backend: "rollback", MaxClients: 1, TickRate: 60, SnapshotRate: 20, MaxInView: 32}
	s := must(j.Open(defs.Loader{}, mover.Options{}, slog.New(slog.NewTextHandler(log, nil)), ""))
	go s.Run(t.Context()) //nolint:errcheck // it ends with the test
	c := must(client.Dial(t.Context(), s.URL(), client.Options{Level: must(defs.LoadLevel("course")).NewWorld(), Sets: []*mover.Set{must(defs.LoadSet("cmc"))}}))
	defer c.Close()
	await(t, func() string { must(0, c.Update()); return log.String() }, "joined")
	c.Reconnect()
	if await(t, log.String, "left|dropped"); strings.Contains(log.String(), "dropped") {
		t.Error(log)
	}
}

func playWithBots(t *testing.T, backend string) {
	t.Helper()
	log := new(syncBuffer)
	j := &Job{
		Set: "parkour", Level: "course", Listen: "127.0.0.1:0", Token: token, Record: filepath.Join(t.TempDir(), "match.rec"),
		Backend: backend, MaxClients: 256, TickRate: 60, SnapshotRate: 20, MaxInView: 32,
	}
	s := must(j.Open(defs.Loader{}, mover.Options{}, slog.New(slog.NewTextHandler(log, nil)), ""))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- s.Run(ctx) }()
	var sessions []*bots.Session
	// Datagrams go first: the last of them may be lost, so their bots need time to receive others.
	for _, kind := range []string{"webtransport", "websocket"} {
		sessions = append(sessions, must((&bots.Job{Address: s.URL(), Token: token, Count: 2, Transport: kind}).Start(t.Context(), defs.Loader{})))
	}
	silent := must(must(transport.Find(t.Context(), s.URL(), token)).Dial(t.Context(), transport.WebSocket))
	silent.Send([]byte("nonsense"))
	await(t, page(s, "/healthz"), "^ok")
	await(t, page(s, "/metrics?token=x"+token), "token is missing or wrong")
	await(t, page(s, "/metrics?token="+token), `clients{transport="websocket"} 2`, `clients{transport="webtransport"} 2`,
		`refusals_total{reason="token"} 1`, `dropped_packets_total [1-9]`, `tick_seconds_count \d{3}`, `received_bytes_total \d{5}`, `sent_bytes_total \d{5}`)
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
	for _, session := range sessions {
		if r := session.Wait(); r.Dropped != 2 || !strings.Contains(r.Reason, "the server is stopping") || r.Err() == nil || r.BytesPerSecond == 0 {
			t.Errorf("%+v", *r)
		}
	}
	if text := log.String(); strings.Contains(text, token) || strings.Count(text, "msg=left") != 4 {
		t.Errorf("the log is:\n%s", text)
	}
	file := must(os.Open(j.Record))
	defer file.Close()
	played := must(replay.Open(file, replay.PlaybackOptions{Load: func(string, []byte) (*mover.Set, error) { return defs.LoadSet(j.Set) }}))
	var err error
	for err == nil {
		err = played.Step()
	}
	if !errors.Is(err, io.EOF) || played.Cut() || played.Mismatch() != nil || !strings.Contains(log.String(), fmt.Sprintf("msg=stopped ticks=%d\n", played.Sim().Tick())) {
		t.Errorf("the replay ended at tick %d: %v, %v", played.Sim().Tick(), err, played.Mismatch())
	}
}

func TestATakenPortNamesItsFlagAndLeavesNoRecording(t *testing.T) {
	taken, dir := must(net.Listen("tcp", "127.0.0.1:0")), t.TempDir()
	defer taken.Close()
	j := &Job{Set: "cmc", Level: "course", Listen: taken.Addr().String(), Record: filepath.Join(dir, "a.rec"), MaxClients: 1, TickRate: 60, SnapshotRate: 20, MaxInView: 1}
	_, err := j.Open(defs.Loader{}, mover.Options{}, slog.New(slog.DiscardHandler), "")
	if files := must(os.ReadDir(dir)); err == nil || !strings.Contains(err.Error(), "--listen") || len(files) > 0 {
		t.Errorf("got %v, and the files %v", err, files)
	}
}
