package rollback_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// loopback joins a client straight to a server, where a test can get at the packets.
type loopback struct {
	server      *rollback.Server
	peer        *rollback.Peer
	client      *rollback.Client
	hero        *mover.Component
	now         time.Duration
	clientClock func(time.Duration) time.Duration
	up, down    [][]byte // all that has been sent
}

func newLoopback(sim *mover.Sim, server rollback.ServerOptions, client rollback.ClientOptions) *loopback {
	return loopbackTo(sim, sim.World(), server, client)
}

func loopbackTo(sim *mover.Sim, level *world.World, server rollback.ServerOptions, client rollback.ClientOptions) *loopback {
	if client.Sets == nil {
		client.Sets = []*mover.Set{cmc}
	}
	w := &loopback{server: newServer(sim, server), hero: must(sim.Join(cmc, at(0, 0))), clientClock: func(now time.Duration) time.Duration { return now }}
	w.peer = w.server.Accept(func(packet []byte) {
		w.down = append(w.down, slices.Clone(packet))
		w.client.Receive(w.clientClock(w.now), packet)
	})
	w.client = must(rollback.NewClient(level, func(packet []byte) {
		w.up = append(w.up, slices.Clone(packet))
		w.peer.Receive(w.now, packet)
	}, client))
	w.peer.Control(w.hero)
	return w
}

func (w *loopback) frame() error {
	w.now += time.Second/60 + 1
	return errors.Join(w.server.Update(w.now), w.client.Update(w.clientClock(w.now)))
}

func (w *loopback) run(t testing.TB, span time.Duration) {
	t.Helper()
	for end := w.now + span; w.now < end; {
		check(t, w.frame())
	}
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

func packetOf(kind netcode.Kind, write func(*wire.Writer)) (packet []byte) {
	out := netcode.PacketWriter{Send: func(p []byte) { packet = p }}
	write(out.Begin())
	out.End(kind)
	out.Flush()
	return packet
}

func TestAnotherSetOrLevelIsRefusedByName(t *testing.T) {
	edited := flatSim()
	edited.Edit(world.Edit{Add: wall(300)})
	check(t, edited.Advance(mover.Second))
	for _, c := range []struct {
		level *world.World
		set   *mover.Set
		want  string
	}{
		{flatSim().World(), loadYAML("{version: 1, extends: cmc, settings: {max_walk_speed: 601}}"), `the server's set "cmc"`},
		{course.NewWorld(), cmc, `the server's level "plain"`},
		{edited.World(), cmc, `the server's level "plain"`},
	} {
		w := loopbackTo(flatSim(), c.level, rollback.ServerOptions{Level: "plain"}, rollback.ClientOptions{Sets: []*mover.Set{c.set}})
		err := w.frame()
		wantError(t, err, c.want)
		wantError(t, w.peer.Err(), c.want)
		if !errors.Is(err, rollback.ErrRefused) || !errors.Is(w.peer.Err(), rollback.ErrRefused) || w.peer.Admitted() || len(w.down) != 1 {
			t.Errorf("%v, after %d packets from the server", err, len(w.down))
		}
	}
}

func TestAnotherProtocolIsRefusedByNumberAgainIfThatIsLost(t *testing.T) {
	var replies []string
	peer := newServer(flatSim(), rollback.ServerOptions{}).Accept(func(packet []byte) { replies = append(replies, string(packet)) })
	hello := packetOf(netcode.KindHello, func(w *wire.Writer) { w.Uint(99); w.Text("whatever comes next") })
	peer.Receive(0, hello)
	peer.Receive(100*ms, hello)
	if wantError(t, peer.Err(), "protocol 99"); len(replies) != 2 || !strings.Contains(replies[1], "protocol 99") {
		t.Errorf("the replies were %q", replies)
	}
}

func TestStaleFarAndRepeatedInputsChangeNothing(t *testing.T) {
	play := func(ticks ...int64) (*loopback, uint64) {
		sim := startAt(9_940)
		w := newLoopback(sim, rollback.ServerOptions{History: 64 * time.Second / 60}, rollback.ClientOptions{})
		for sim.Tick() < 10_000 {
			check(t, w.frame())
		}
		for _, tick := range ticks {
			w.peer.Receive(w.now, packetOf(netcode.KindInputs, func(out *wire.Writer) {
				(&netcode.Inputs{Newest: tick}).Write(out, 1, func(int64) netcode.TickInput {
					return netcode.TickInput{Input: mover.Input{Move: geom.V(1, 0, 0), Buttons: mover.Jump}}
				})
			}))
		}
		for sim.Tick() < 10_040 {
			check(t, w.frame())
		}
		return w, w.hero.Hash()
	}
	_, idle := play()
	_, clean := play(10_020)
	w, got := play(append(slices.Repeat([]int64{10_020}, 100), 1, 9_000, 1_000_000)...)
	if got != clean || clean == idle || w.peer.Stats().Dropped != 3 {
		t.Errorf("the hash is %x, against %x in a clean run and %x at rest; %+v", got, clean, idle, w.peer.Stats())
	}
}

func TestOversizedDamagedAndTooFrequentPacketsAreDropped(t *testing.T) {
	w := newLoopback(flatSim(), rollback.ServerOptions{}, rollback.ClientOptions{})
	w.run(t, 2*time.Second)
	good := w.up[len(w.up)-1]
	for i, packet := range [][]byte{nil, good[:len(good)-1], slices.Repeat(good, rollback.MaxPacket/len(good)+1), {200, 0}} {
		if w.peer.Receive(w.now, packet); w.peer.Stats().Dropped != int64(i+1) {
			t.Fatalf("bad packet %d was not counted", i)
		}
	}
	for range 10_000 {
		w.peer.Receive(w.now, good)
	}
	wantNear(t, "the packets dropped from a flood", float64(w.peer.Stats().Dropped), 9500, 10)
	w.run(t, time.Second)
	if stats := w.client.Stats(); stats.LateInputs != 0 || w.peer.Err() != nil {
		t.Errorf("afterwards: %+v, %v", stats, w.peer.Err())
	}
}

func TestEitherEndCanClose(t *testing.T) {
	w := newLoopback(flatSim(), rollback.ServerOptions{}, rollback.ClientOptions{})
	w.run(t, time.Second)
	w.peer.Close("the match is over\x1b[2J")
	if err := w.frame(); !errors.Is(err, rollback.ErrClosed) || !strings.HasSuffix(err.Error(), "the match is over [2J") {
		t.Errorf("the client got %q", err)
	}
	w = newLoopback(flatSim(), rollback.ServerOptions{}, rollback.ClientOptions{})
	w.run(t, time.Second)
	if w.client.Close(); !errors.Is(w.peer.Err(), rollback.ErrClosed) || !errors.Is(w.frame(), rollback.ErrClosed) {
		t.Errorf("the server got %v", w.peer.Err())
	}
}

func TestAPlayerWhoTimesOutCanComeBackToTheSameCharacter(t *testing.T) {
	r, p := settled(t, 100*ms)
	p.steer = runEast
	r.run(time.Second)
	p.Link.Loss = 1
	check(t, r.Advance(11*time.Second))
	if !errors.Is(p.Err, rollback.ErrTimeout) || !errors.Is(p.Peer.Err(), rollback.ErrTimeout) {
		t.Fatalf("the client has %v, and the server %v", p.Err, p.Peer.Err())
	}
	r.Leave(p.Player)
	back := r.connect(p.hero, rtt(100*ms), rollback.ClientOptions{})
	r.run(time.Second)
	if got := back.Client.Player().Position(); got != p.hero.Position() || got.X() < 400 {
		t.Errorf("the player is back at %v, and was left at %v", got, p.hero.Position())
	}
	back.steer = randomInput(11)
	r.wantAgreement(back)
}

func TestControlPassesToTheNewestConnectionWithItsScheduledCommands(t *testing.T) {
	r, old := settled(t, 100*ms)
	old.steer = runEast
	check(t, r.Server.Schedule(r.sim.Tick()+120, func() { old.hero.Teleport(at(0, 700).Position) }))
	young := r.connect(old.hero, rtt(100*ms), rollback.ClientOptions{})
	r.run(3 * time.Second)
	if young.wantCorrections(t, 0); old.Client.Player() != nil || len(old.Client.Others()) != 1 || old.hero.Position().Y() != 700 {
		t.Errorf("the old client still has a player, or does not see it at %v", old.hero.Position())
	}
	old.Peer.Control(must(r.sim.Join(cmc, at(0, -900))))
	r.run(2 * time.Second)
	if got := old.Client.Player().Position(); got.Y() != -900 || got.X() < 500 {
		t.Errorf("the old client's new character is at %v", got)
	}
	old.hero.Leave()
	r.run(time.Second)
	if young.Client.Player() != nil || len(old.Client.Others()) != 0 {
		t.Error("a character that has left is still there")
	}
}

func TestAClientIsShownOnlyWhatIsNearIt(t *testing.T) {
	r := newHarness(t, flatSim(), rollback.ServerOptions{ViewDistance: 1000, MaxInView: 3})
	p := r.join(at(0, 0), rtt(50*ms))
	for _, x := range []float64{900, 300, 5000, -700, 500, 5900} {
		must(r.sim.Join(cmc, at(x, 0))).Tap(mover.Jump)
	}
	wantInView := func(want ...mover.ID) {
		t.Helper()
		r.run(time.Second)
		var got []mover.ID
		for _, other := range p.Client.Others() {
			got = append(got, other.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v are in view, want %v", got, want)
		}
	}
	wantInView(3, 5, 6)
	r.run(time.Second)
	p.wantEvents(t, mover.EventLanded, 3, 0)
	p.hero.Teleport(at(5200, 0).Position)
	wantInView(4, 7)
	p.hero.Teleport(at(4850, 0).Position) // just out of range, but already in view
	wantInView(4, 7)
}

func TestOptionsOutOfRangeAreRefused(t *testing.T) {
	sets := []*mover.Set{cmc}
	for want, options := range map[string]rollback.ServerOptions{
		"Sets":         {},
		"tick rate":    {Sets: sets, TickRate: 2000},
		"SnapshotRate": {Sets: sets, SnapshotRate: math.NaN()},
		"ViewDistance": {Sets: sets, ViewDistance: -1},
		"MaxInView":    {Sets: sets, MaxInView: 513},
		"Predicted":    {Sets: sets, Predicted: 17},
		"History":      {Sets: sets, History: time.Hour},
		"Countdown":    {Sets: sets, Countdown: -1},
	} {
		_, err := rollback.NewServer(flatSim(), options)
		wantError(t, err, want)
	}
	_, err := rollback.NewClient(flatSim().World(), func([]byte) {}, rollback.ClientOptions{Sets: []*mover.Set{nil}, MaxPrediction: time.Hour})
	wantError(t, err, "Sets")
	wantError(t, err, "MaxPrediction")
}

func TestAHelloThatComesLateIsNotRefusedForASetAddedSince(t *testing.T) {
	w := newLoopback(flatSim(), rollback.ServerOptions{}, rollback.ClientOptions{})
	w.run(t, 200*ms)
	check(t, errors.Join(w.client.AddSet(parkour), w.server.AddSet(parkour)))
	w.peer.Receive(w.now, w.up[0])
	if w.run(t, 200*ms); !w.peer.Admitted() || !w.client.Joined() {
		t.Error(w.peer.Err())
	}
}
