package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/footwork-go/footwork/backends/replay"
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

func job() *Job {
	return &Job{Set: "parkour", Level: "course", Listen: "127.0.0.1:0", Token: token, MaxClients: 256, TickRate: 60, SnapshotRate: 20, MaxInView: 32}
}

// run starts a server, and returns a function that stops it.
func run(t testing.TB, s *Server) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// transcript is text that several goroutines write.
type transcript struct {
	sync.Mutex
	text string
}

func (l *transcript) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	l.text += string(data)
	return len(data), nil
}

func (l *transcript) String() string {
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

func page(s *Server, path string) func() string {
	return func() string {
		response := must(http.Get(s.URL() + path))
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
}

// awaitTraffic waits for about two seconds' worth of four bots' inputs. A bot that the
// server has only just counted may not yet have heard that it has joined.
func awaitTraffic(t *testing.T, metrics func() string) {
	t.Helper()
	received := func() float64 {
		return must(strconv.ParseFloat(regexp.MustCompile(`(?m)^footwork_received_bytes_total (.*)`).FindStringSubmatch(metrics())[1], 64))
	}
	enough := received() + 30_000
	await(t, func() string { return strconv.FormatBool(received() > enough) }, "true")
}

func TestBotsPlayARecordedMatchUntilItStops(t *testing.T) {
	j, log := job(), new(transcript)
	j.Record = filepath.Join(t.TempDir(), "match.rec")
	s := must(j.Open(Host{Log: slog.New(slog.NewTextHandler(log, nil))}))
	stop := run(t, s)
	reports := make(chan *bots.Report)
	for _, kind := range []string{"websocket", "webtransport"} {
		go func() {
			reports <- must((&bots.Job{Address: s.URL(), Token: token, Count: 2, Transport: kind}).Do(t.Context(), defs.Loader{}))
		}()
	}
	silent := must(must(transport.Find(t.Context(), s.URL(), token)).Dial(t.Context(), transport.WebSocket))
	silent.Send([]byte("nonsense"))
	await(t, page(s, "/healthz"), "^ok")
	await(t, page(s, "/metrics?token=x"+token), "token is missing or wrong")
	await(t, page(s, "/metrics?token="+token), `clients{transport="websocket"} 2`, `clients{transport="webtransport"} 2`,
		`refusals_total{reason="token"} 1`, `dropped_packets_total [1-9]`, `tick_seconds_count \d{3}`, `received_bytes_total \d{5}`, `sent_bytes_total \d{5}`)
	awaitTraffic(t, page(s, "/metrics?token="+token))
	stop()
	for range 2 {
		if r := <-reports; r.Dropped != 2 || !strings.Contains(r.Reason, "the server is stopping") || r.Err() == nil || r.BytesPerSecond == 0 {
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
	if !errors.Is(err, io.EOF) || played.Cut() || played.Mismatch() != nil || played.Sim().Tick() != s.match.sim.Tick() {
		t.Errorf("the replay ended at tick %d: %v, %v", played.Sim().Tick(), err, played.Mismatch())
	}
}

func TestWhoeverFallsOutOfTheLevelIsPutBack(t *testing.T) {
	j := job()
	j.Level = "ledge.obj"
	files := fstest.MapFS{j.Level: {Data: []byte("v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n")}}
	s := must(j.Open(Host{Loader: defs.Loader{FS: files}, Log: slog.New(slog.DiscardHandler)}))
	defer s.listener.Close()
	m := s.match
	c := must(m.sim.Join(m.set, m.spawner.next()))
	c.Move([3]float64{1, 0, 0})
	fell := false
	for tick := range 600 {
		if err := m.server.Update(time.Duration(tick) * time.Second / 60); err != nil {
			t.Fatal(err)
		}
		if fell = fell || c.Position().Z() < -abyss; fell && c.Grounded() {
			return
		}
	}
	t.Errorf("the character is at %v", c.Position())
}

func TestAHundredWhoJoinAtOnceStandApartOnTheFloor(t *testing.T) {
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	s, spawns := newSpawner(level, set, sim), map[*mover.Component]mover.Spawn{}
	for range 100 {
		spawn := s.next()
		spawns[must(sim.Join(set, spawn))] = spawn
	}
	for range 30 {
		if err := sim.Advance(mover.Second / 60); err != nil {
			t.Fatal(err)
		}
	}
	for c, spawn := range spawns {
		if !c.Grounded() || c.Position().Sub(spawn.Position).Vec2().Len() > 1 {
			t.Errorf("from %v to %v", spawn.Position, c.Position())
		}
	}
}

func TestAgonesHearsReadyThenHealthThenShutdown(t *testing.T) {
	heard := new(transcript)
	sidecar := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if heard.String() == "" {
			w.WriteHeader(http.StatusServiceUnavailable) // it is still starting
		}
		_, _ = heard.Write([]byte(r.Method + r.URL.Path + string(must(io.ReadAll(r.Body))) + " "))
	}))
	defer sidecar.Close()
	s := must(job().Open(Host{Log: slog.New(slog.DiscardHandler), AgonesPort: must(url.Parse(sidecar.URL)).Port()}))
	s.agones.interval = 10 * time.Millisecond
	stop := run(t, s)
	await(t, heard.String, "health.*health")
	stop()
	await(t, heard.String, `^(POST/ready{} ){2,}(POST/health{} )+POST/shutdown{} $`)
}

func TestAStalledMatchIsNotHealthy(t *testing.T) {
	m, answer := newMetrics(nil), httptest.NewRecorder()
	m.lastTick.Store(new(time.Now().Add(-stalledAfter)))
	if m.healthHandler().ServeHTTP(answer, nil); answer.Code != http.StatusServiceUnavailable {
		t.Errorf("it answered %d", answer.Code)
	}
}
