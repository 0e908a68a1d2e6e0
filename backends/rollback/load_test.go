package rollback_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestSixteenMovingPlayersCostAClientUnderEightKilobytesASecond(t *testing.T) {
	for _, link := range []netsim.Conditions{rtt(150 * ms), roughLink} {
		sixteenInView(t, link)
	}
}

func sixteenInView(t *testing.T, link netsim.Conditions) {
	r, p := parkourHarness(t, 0, link)
	for i := range uint64(16) {
		r.join(at(-300, float64(i)*150-1200), rtt(50*ms)).steer = randomInput(100 + i)
	}
	r.run(2 * time.Second)
	before, snapshots, last := p.Client.Stats(), 0, int64(0)
	p.AfterFrame = func() {
		if tick := p.Client.NewestTick(); tick != last {
			snapshots, last = snapshots+1, tick
		}
	}
	const seconds = 10
	r.run(seconds * time.Second)
	after := p.Client.Stats()
	down, up := (after.BytesReceived-before.BytesReceived)/seconds, (after.BytesSent-before.BytesSent)/seconds
	t.Logf("%d B/s down and %d B/s up, at %d snapshots a second", down, up, snapshots/seconds)
	if down > 8000 || snapshots < 17*seconds || len(p.Client.Others()) != 16 {
		t.Errorf("%d B/s in %d snapshots, with %d in view", down, snapshots, len(p.Client.Others()))
	}
	if up > 6000 {
		t.Errorf("the client sends %d B/s, want at most 6 kB/s", up)
	}
}

func TestSnapshotsOfAnySizeTravelInSmallPackets(t *testing.T) {
	var text strings.Builder
	text.WriteString("version: 1\nextends: cmc\nvars:\n")
	for i := range 150 {
		fmt.Fprintf(&text, "  v%d: {start: 1, per_second: %d.1}\n", i, i)
	}
	heavy, sim := loadYAML(text.String()), flatSim()
	sets := []*mover.Set{cmc, heavy}
	w := newLoopback(sim, rollback.ServerOptions{Sets: sets, Predicted: 16, MaxInView: 512}, rollback.ClientOptions{Sets: sets})
	for i := range 512 {
		must(sim.Join(heavy, at(float64(1+i/23)*200, float64(i%23)*200))).Move(east)
	}
	w.run(t, 500*ms)
	for _, packet := range slices.Concat(w.up, w.down) {
		if len(packet) > rollback.MaxPacket {
			t.Fatalf("a packet has %d bytes", len(packet))
		}
	}
	if len(w.client.Others()) != 512 || len(w.client.ConfirmedCharacters()) != 17 || len(w.down) < 200 {
		t.Errorf("%d are in view and %d predicted, after %d packets", len(w.client.Others()), len(w.client.ConfirmedCharacters()), len(w.down))
	}
}

// BenchmarkServerTick times a server with parkour players who start 3 m apart on a plain, from
// decoding their inputs to encoding their snapshots. The clients' own work is not timed.
// Only with 32 in view does a client see as many at both sizes: with 128, each of 50 sees 49.
func BenchmarkServerTick(b *testing.B) {
	for _, inView := range []int{32, 128} {
		for _, count := range []int{50, 500} {
			b.Run(fmt.Sprintf("%d_in_view/%d_clients", inView, count), func(b *testing.B) { benchmarkServerTick(b, crowd{count, inView}) })
		}
	}
}

type crowd struct{ count, inView int }

func (c crowd) serve(send func(client int, packet []byte)) (*rollback.Server, []*rollback.Peer) {
	sim, side := flatSim(), int(math.Sqrt(float64(c.count)))
	server, peers := newServer(sim, rollback.ServerOptions{Sets: []*mover.Set{parkour}, MaxInView: c.inView}), make([]*rollback.Peer, c.count)
	for i := range peers {
		peers[i] = server.Accept(func(packet []byte) { send(i, packet) })
		peers[i].Control(must(sim.Join(parkour, at(float64(i/side)*300, float64(i%side)*300))))
	}
	return server, peers
}

type sentPacket struct {
	Client int
	Data   []byte
}

const crowdFrame = time.Second/60 + 1

// playCrowd returns the packets that the clients of a crowded server send before each tick.
func playCrowd(b *testing.B, c crowd, ticks int) [][]sentPacket {
	var now time.Duration
	clients, sent := make([]*rollback.Client, c.count), make([][]sentPacket, ticks)
	server, peers := c.serve(func(i int, packet []byte) { clients[i].Receive(now, packet) })
	tick := 0
	for i := range clients {
		steer := randomInput(uint64(i))
		clients[i] = must(rollback.NewClient(flatSim().World(), func(packet []byte) { sent[tick] = append(sent[tick], sentPacket{i, slices.Clone(packet)}) }, rollback.ClientOptions{
			Sets: []*mover.Set{parkour}, BeforeTick: func(tick int64) { steer(tick, clients[i].Player()) },
		}))
	}
	for ; tick < ticks; tick++ {
		for _, client := range clients {
			check(b, client.Update(now))
		}
		now += crowdFrame
		for _, packet := range sent[tick] {
			peers[packet.Client].Receive(now, packet.Data)
		}
		check(b, server.Update(now))
	}
	return sent
}

// benchmarkServerTick plays recorded packets to a server, so that the clients leave its caches alone, as real ones do.
func benchmarkServerTick(b *testing.B, c crowd) {
	const settling, timed = 70, 80
	sent := playCrowd(b, c, settling+timed)
	times := slices.Repeat([]time.Duration{time.Hour}, timed) // the least of each tick
	for b.Loop() {
		server, peers := c.serve(func(int, []byte) {})
		for tick, packets := range sent {
			start, now := time.Now(), time.Duration(tick+1)*crowdFrame
			for _, packet := range packets {
				peers[packet.Client].Receive(now, packet.Data)
			}
			if check(b, server.Update(now)); tick >= settling {
				times[tick-settling] = min(times[tick-settling], time.Since(start))
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

func TestInALargeCrowdTheNearestAreSoonInView(t *testing.T) {
	for _, inView := range []int{4, 20} {
		r := newHarness(t, flatSim(), rollback.ServerOptions{MaxInView: inView})
		p := r.join(at(0, 0), rtt(50*ms))
		var last *mover.Component
		for i := range 250 {
			last = must(r.sim.Join(cmc, at(float64(1+i)*100, 0)))
		}
		wantInView := func(from mover.ID) {
			t.Helper()
			r.run(500 * ms)
			var got, want []mover.ID
			for i, other := range p.Client.Others() {
				got, want = append(got, other.ID), append(want, from+mover.ID(i))
			}
			if want[len(want)-1] = last.ID(); len(got) != inView || !slices.Equal(got, want) {
				t.Errorf("%v are in view, want %v", got, want)
			}
		}
		r.run(time.Second)
		last.Teleport(at(-100, 0).Position)
		wantInView(2)
		r.sim.Character(2).Leave()
		wantInView(3)
	}
}
