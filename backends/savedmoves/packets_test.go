package savedmoves_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// wired is a server and a client that hand each other their packets at once, with a bit of everything to send.
type wired struct {
	sim    *mover.Sim
	hero   *mover.Component
	server *savedmoves.Server
	peer   *savedmoves.Peer
	client *savedmoves.Client
	now    time.Duration
	tamper func(packet []byte, toServer bool) []byte
}

func newWired() *wired {
	w := &wired{tamper: func(packet []byte, _ bool) []byte { return packet }}
	w.sim = flatSim(deck(world.Motion{Posed: true}), bodytest.Ball(geom.V(900, 0, 30), geom.V(0, 100, 0)))
	w.hero = must(w.sim.Join(cmc, at(0, 0, 100)))
	bot, sets := must(w.sim.Join(cmc, at(200, 0, 100))), []*mover.Set{cmc}
	w.server = must(savedmoves.NewServer(w.sim, savedmoves.ServerOptions{Sets: sets, BeforeTick: func() {
		w.sim.Edit(world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(float64(w.sim.Tick()), 0, 90), Rotation: geom.Identity()}})
		if bot.Tap(mover.Jump); w.sim.Tick()%20 == 0 {
			w.hero.Face(10)
			w.sim.Edit(world.Edit{Add: new(bodytest.Crate(-900, 4*float64(w.sim.Tick()), 0))})
		}
	}}))
	w.peer = w.server.Accept(func(packet []byte) { w.client.Receive(w.now, w.tamper(packet, false)) })
	w.peer.Control(w.hero)
	w.client = must(savedmoves.NewClient(w.sim.World(), func(packet []byte) { w.peer.Receive(w.now, w.tamper(packet, true)) }, savedmoves.ClientOptions{Sets: sets}))
	return w
}

func (w *wired) play(t testing.TB, frames int) {
	t.Helper()
	for range frames {
		w.now += time.Second / 60
		check(t, w.server.Update(w.now))
		if own := w.client.Player(); own != nil {
			own.Move(east.Mul(0.1))
		}
		_ = w.client.Update(w.now) // what it is sent may end its connection
		w.client.Others()
		w.client.Pose()
		if w.hero.Now() > w.sim.Now() {
			t.Fatal("the character is ahead of the server")
		}
	}
}

func FuzzPackets(f *testing.F) {
	w := newWired()
	w.tamper = func(packet []byte, _ bool) []byte {
		if frame := uint8(w.now * 60 / time.Second); frame < 5 || frame%7 < 2 {
			f.Add(frame, slices.Clone(packet))
		}
		return packet
	}
	w.play(f, 30)
	f.Fuzz(func(t *testing.T, frame uint8, packet []byte) {
		w := newWired()
		w.play(t, max(int(frame%32)-1, 0))
		w.peer.Receive(w.now, packet)
		w.client.Receive(w.now, packet)
		w.play(t, 20)
	})
}

func TestDamagedPacketsCauseNoPanic(t *testing.T) {
	matches := uint64(80)
	if testing.Short() {
		matches = 10
	}
	for seed := range matches {
		w, random := newWired(), rand.New(rand.NewPCG(seed, 0))
		w.play(t, 10)
		w.tamper = func(packet []byte, toServer bool) []byte {
			if packet = slices.Clone(packet); toServer == (seed%2 == 0) && random.IntN(3) == 0 {
				packet[random.IntN(len(packet))] = byte(random.Uint32())
			}
			return packet
		}
		w.play(t, 60)
	}
}

func TestAClientThatClaimsMoreTimeThanHasPassedWaits(t *testing.T) {
	w := newWired()
	w.play(t, 30)
	var forged netcode.Moves
	next, out := w.hero.Now(), netcode.PacketWriter{}
	w.tamper = func(packet []byte, toServer bool) []byte {
		for _, chunk := range netcode.Chunks(packet) {
			if toServer && forged.Read(chunk) == nil {
				move := netcode.Move{Start: next, DT: mover.Second / 30}
				out.Send, next = func(p []byte) { packet = p }, move.End()
				forged.Write(out.Begin(), 1, func(int) (*netcode.Move, *netcode.MoveResult) { return &move, &forged.Result })
				out.End(netcode.KindInputs)
				out.Flush()
			}
		}
		return packet
	}
	w.play(t, 90)
	if behind := w.sim.Now() - w.hero.Now(); behind > mover.Second/20 || next < w.sim.Now()+mover.Second {
		t.Fatalf("it has claimed up to %g s, and is %g s behind", next.Seconds(), behind.Seconds())
	}
}

func TestTheTwoModelsRefuseEachOther(t *testing.T) {
	sets := []*mover.Set{cmc}
	var receive func(time.Duration, []byte)
	reply := func(packet []byte) { receive(0, packet) }
	peer := must(rollback.NewServer(flatSim(), rollback.ServerOptions{Sets: sets})).Accept(reply)
	client := must(savedmoves.NewClient(flatSim().World(), func(p []byte) { peer.Receive(0, p) }, savedmoves.ClientOptions{Sets: sets}))
	receive = client.Receive
	if err := client.Update(0); !errors.Is(err, savedmoves.ErrRefused) || !strings.Contains(err.Error(), "same backend") {
		t.Error(err)
	}
	otherPeer := must(savedmoves.NewServer(flatSim(), savedmoves.ServerOptions{Sets: sets})).Accept(reply)
	other := must(rollback.NewClient(flatSim().World(), func(p []byte) { otherPeer.Receive(0, p) }, rollback.ClientOptions{Sets: sets}))
	receive = other.Receive
	if err := other.Update(0); !errors.Is(err, rollback.ErrRefused) || !strings.Contains(err.Error(), "same backend") {
		t.Error(err)
	}
}

func TestAHelloThatComesLateIsNotRefusedForASetAddedSince(t *testing.T) {
	w, added := newWired(), loadYAML("{extends: cmc, settings: {max_walk_speed: 601}}")
	var hello []byte
	w.tamper = func(packet []byte, _ bool) []byte {
		if hello == nil {
			hello = slices.Clone(packet)
		}
		return packet
	}
	w.play(t, 20)
	check(t, errors.Join(w.client.AddSet(added), w.server.AddSet(added)))
	w.peer.Receive(w.now, hello)
	if w.play(t, 20); !w.peer.Admitted() || !w.client.Joined() {
		t.Error(w.peer.Err())
	}
}
