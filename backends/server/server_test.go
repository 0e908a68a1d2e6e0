package server

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

const token = "0123456789abcdef"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var course, parkour = must(defs.LoadLevel("course")), must(defs.Loader{}.LoadDesign("parkour"))

func listen(level *defs.Level, options Options) *Server {
	options.Match.Sets, options.Match.MaxInView = []*mover.Set{parkour.Set}, 32
	options.Spawns = append(options.Spawns, level.Spawn())
	t := &options.Transport
	t.Address, t.Token, t.Files = "127.0.0.1:0", token, transport.Files{Set: parkour.Bundle(), Level: level.Bundle()}
	return must(Listen(mover.NewSim(level.NewWorld(), mover.Options{}), options))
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

func TestWhoeverFallsOutOfTheLevelIsPutBack(t *testing.T) {
	files := fstest.MapFS{"ledge.obj": {Data: []byte("v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n")}}
	s := listen(must(defs.Loader{FS: files}.LoadLevel("ledge.obj")), Options{})
	defer s.Close()
	m := s.match
	c := must(m.sim.Join(m.set, m.nextSpawn()))
	c.Move([3]float64{1, 0, 0})
	fell := false
	for tick := range 600 {
		if err := m.server.Update(time.Duration(tick) * time.Second / 60); err != nil {
			t.Fatal(err)
		}
		if fell = fell || c.Position().Z() < -killDepth; fell && c.Grounded() {
			return
		}
	}
	t.Errorf("the character is at %v", c.Position())
}

func TestThoseWhoJoinAtOnceStandApartOnTheFloor(t *testing.T) {
	giant := fstest.MapFS{"giant.yaml": {Data: []byte("extends: cmc\nshape: {cylinder: {radius: 60, height: 400}}")}}
	for name, players := range map[string]int{"cmc": 100, "horse": 20, "ball": 20, "giant.yaml": 20} {
		t.Run(name, func(t *testing.T) { joinAtOnce(t, must(defs.Loader{FS: giant}.LoadSet(name)), players) })
	}
}

func joinAtOnce(t *testing.T, set *mover.Set, players int) {
	level := must(defs.LoadLevel("course"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	s, spawns := newSpawner(sim, set, level.Spawn()), map[*mover.Component]mover.Spawn{}
	for range players {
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

func TestSpawnsAreUsedInTurnAndOneIsNeeded(t *testing.T) {
	pool, _ := course.Place("pool")
	s := listen(course, Options{Spawns: []mover.Spawn{pool}})
	defer s.Close()
	if first, second := s.match.nextSpawn(), s.match.nextSpawn(); first.Position != pool.Position || second.Position != course.Spawn().Position {
		t.Errorf("the spawns are at %v and %v", first.Position, second.Position)
	}
	if _, err := Listen(s.match.sim, Options{Match: rollback.ServerOptions{Sets: []*mover.Set{parkour.Set}}}); err == nil || !strings.Contains(err.Error(), "Spawns") {
		t.Errorf("with no spawn, got %v", err)
	}
}

func TestAStalledMatchIsNotHealthy(t *testing.T) {
	m, answer := newMetrics(nil), httptest.NewRecorder()
	m.lastTick.Store(new(time.Now().Add(-stalledAfter)))
	if m.serveHealth(answer, nil); answer.Code != http.StatusServiceUnavailable {
		t.Errorf("it answered %d", answer.Code)
	}
}
