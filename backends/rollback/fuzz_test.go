package rollback_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"runtime/metrics"
	"slices"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/bodytest"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

var busySets = []*mover.Set{cmc, limp}

func busyLevel() *mover.Sim {
	return flatSim(movingPlatform(), bodytest.Door(200, 0), bodytest.Crate(0, -200, 1), bodytest.Crate(0, -5000, 1))
}

// busyMatch returns a match in which every kind of message has been sent.
func busyMatch(t testing.TB) *loopback {
	sim := busyLevel()
	w := newLoopback(sim, rollback.ServerOptions{Predicted: 1, Sets: busySets}, rollback.ClientOptions{Sets: busySets})
	for _, x := range []float64{500, 900} {
		must(sim.Join(cmc, at(x, 900))).Move(east)
	}
	must(sim.Join(limp, at(-3000, 0))).Hold(mover.Walk, true)
	sim.PushBody(2, physics.Impulse{Linear: geom.V(0, 900, 0)})
	w.run(t, 150*ms)
	sim.Character(3).Tap(mover.Jump)
	w.client.Player().Tap(mover.Jump)
	check(t, w.server.Schedule(15, func() {
		check(t, w.hero.Respawn(at(0, 0)))
		w.hero.SwapSet(cmc)
		w.hero.Launch(east)
		sim.Edit(world.Edit{Add: wall(3000)})
		sim.Edit(world.Edit{Add: new(bodytest.Crate(-200, 0, 1))})
		sim.RadialImpulse(east, 500, 100)
	}))
	posed := sim.Edit(world.Edit{Add: new(lift())})
	sim.Edit(world.Edit{Body: posed, Pose: &geom.Pose{Position: geom.V(0, 0, -500)}})
	sim.Edit(world.Edit{Add: hills(11)})
	w.run(t, 200*ms)
	return w
}

// join and split make one fuzz input of several packets.
func join(packets [][]byte) (data []byte) {
	for _, p := range packets {
		data = append(binary.BigEndian.AppendUint16(data, uint16(len(p))), p...)
	}
	return data
}

func split(data []byte) (packets [][]byte) {
	for len(data) > 2 && len(packets) < 32 {
		end := min(2+int(binary.BigEndian.Uint16(data)), len(data))
		packets, data = append(packets, data[2:end]), data[end:]
	}
	return packets
}

// allocated returns the bytes allocated so far, without stopping the world.
func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// wantModestMemory fails if decoding allocates far more than the data could account for. The
// slack covers fixed buffers, and small allocations, which the runtime counts in batches.
func wantModestMemory(t *testing.T, size int, decode func()) {
	const slack = 2 << 20
	before := allocated()
	decode()
	if used := allocated() - before; used > slack+200*uint64(size) {
		t.Fatalf("%d bytes of packets allocated %d", size, used)
	}
}

// addWithHugeNumbers adds a seed and, in a long run, a copy with a huge number at each byte.
func addWithHugeNumbers(f *testing.F, seed []byte) {
	f.Add(seed)
	for i := 0; i < len(seed) && os.Getenv("FOOTWORK_LONG") != ""; i++ {
		changed := slices.Clone(seed)
		copy(changed[i:], []byte{0xfe, 0xff, 0xff, 0x7f})
		f.Add(changed)
	}
}

func FuzzPacketsToAServer(f *testing.F) {
	sent := busyMatch(f).up
	addWithHugeNumbers(f, join(sent))
	f.Add(join(sent[len(sent)-1:]))
	f.Add([]byte{0, 12, 1, 10, 1, 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, data []byte) {
		w := busyMatch(t)
		fuzzedPeers := []*rollback.Peer{w.server.Accept(func([]byte) {}), w.server.Accept(func([]byte) {})}
		fuzzedPeers[0].Receive(w.now, w.up[0])
		wantModestMemory(t, len(data), func() {
			for _, packet := range split(data) {
				fuzzedPeers[0].Receive(w.now, packet)
				fuzzedPeers[1].Receive(w.now, packet)
			}
		})
		w.run(t, 200*ms) // the honest client plays on
		if _, known := w.server.PoseAt(w.hero.ID(), fuzzedPeers[0].ViewTick()); !known && fuzzedPeers[0].ViewTick().Tick() > 0 {
			t.Errorf("a client could claim to see tick %g", fuzzedPeers[0].ViewTick().Tick())
		}
	})
}

func FuzzPacketsToAClient(f *testing.F) {
	sent := busyMatch(f).down
	addWithHugeNumbers(f, join(sent))
	f.Add(join(sent[:1]))
	f.Add(join(append(slices.Clone(sent[:1]), []byte{5, 10, 1, 0xff, 0xff, 0xff, 0x0f, 1, 2, 3, 4, 5})))
	level := busyLevel().World()
	f.Fuzz(func(t *testing.T, data []byte) {
		client := must(rollback.NewClient(level, func([]byte) {}, rollback.ClientOptions{Sets: busySets, MaxPrediction: 200 * ms}))
		for i, packet := range split(data) {
			now := time.Duration(i) * 50 * ms
			wantModestMemory(t, len(data), func() { client.Receive(now, packet) })
			_ = client.Update(now) // it may give up, but not panic
			drawAll(t, client)
			client.Confirmed()
			client.Stats()
		}
	})
}

func TestDamagedSnapshotsOfBodiesCauseNoPanic(t *testing.T) {
	random, level := rand.New(rand.NewPCG(1, 2)), busyLevel().World()
	sent, rounds, predicting := busyMatch(t).down, 150, 0
	if os.Getenv("FOOTWORK_LONG") != "" {
		rounds = 20_000
	}
	for range rounds {
		client := must(rollback.NewClient(level, func([]byte) {}, rollback.ClientOptions{Sets: busySets, MaxPrediction: 200 * ms}))
		for i, packet := range sent {
			if packet = slices.Clone(packet); i > 0 && random.IntN(2) == 0 {
				packet[random.IntN(len(packet))] ^= 1 << random.IntN(8)
			}
			now := time.Duration(i) * 50 * ms
			client.Receive(now, packet)
			_ = client.Update(now) // it may give up
			drawAll(t, client)
		}
		if client.Predicts(2) {
			predicting++
		}
	}
	if predicting < rounds/4 {
		t.Errorf("only %d clients of %d came to predict the door", predicting, rounds)
	}
}

func drawAll(t *testing.T, client *rollback.Client) {
	client.Pose()
	for _, other := range client.Others() {
		client.Ragdoll(other.ID, nil)
	}
	for id := range client.World().Pieces(client.DrawTime()) {
		if pose, _ := client.BodyPose(id); !geom.Finite(pose.Position.Len() + pose.Rotation.W) {
			t.Fatalf("piece %d is drawn at %v", id, pose)
		}
	}
}
