package rollback_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
)

func TestSixteenMovingPlayersCostAClientUnderEightKilobytesASecond(t *testing.T) {
	r, p := parkourHarness(t, 0, roughLink)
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
	const seconds = 20
	r.run(seconds * time.Second)
	after := p.Client.Stats()
	down, up := (after.BytesReceived-before.BytesReceived)/seconds, (after.BytesSent-before.BytesSent)/seconds
	t.Logf("%d B/s down and %d B/s up, at %d snapshots a second", down, up, snapshots/seconds)
	if down > 8000 || snapshots < 18*seconds || len(p.Client.Others()) != 16 {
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

// BenchmarkServerTick times a server with parkour players in one crowd, who see up to 128 others, from
// decoding their inputs to encoding their snapshots. The clients' own work is not timed.
func BenchmarkServerTick(b *testing.B) {
	for _, count := range []int{50, 100, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkServerTick(b, count) })
	}
}

func benchmarkServerTick(b *testing.B, count int) {
	sim, sets := mover.NewSim(course.NewWorld(), mover.Options{}), []*mover.Set{parkour}
	server := newServer(sim, rollback.ServerOptions{Sets: sets})
	type connection struct {
		peer     *rollback.Peer
		client   *rollback.Client
		up, down []byte // packets, each after its length
	}
	queue := func(q *[]byte) func([]byte) {
		return func(p []byte) { *q = append(append(*q, byte(len(p)>>8), byte(len(p))), p...) }
	}
	var now time.Duration
	deliver := func(q *[]byte, receive func(time.Duration, []byte)) {
		for rest := *q; len(rest) > 0; {
			end := 2 + int(rest[0])<<8 + int(rest[1])
			receive(now, rest[2:end])
			rest = rest[end:]
		}
		*q = (*q)[:0]
	}
	connections := make([]connection, count)
	for i := range connections {
		s, steer := &connections[i], randomInput(uint64(i))
		s.peer = server.Accept(queue(&s.down))
		s.peer.Control(must(sim.Join(parkour, at(-50-float64(i/25)*150, float64(i%25)*150-1800))))
		s.client = must(rollback.NewClient(course.NewWorld(), queue(&s.up), rollback.ClientOptions{
			Sets: sets, BeforeTick: func(tick int64) { steer(tick, s.client.Player()) },
		}))
	}
	clients := func() {
		for i := range connections {
			deliver(&connections[i].down, connections[i].client.Receive)
			check(b, connections[i].client.Update(now))
		}
	}
	tick := func() time.Duration {
		now += time.Second/60 + 1
		start := time.Now()
		for i := range connections {
			deliver(&connections[i].up, connections[i].peer.Receive)
		}
		check(b, server.Update(now))
		return time.Since(start)
	}
	for range 120 {
		clients()
		tick()
	}
	var times []time.Duration
	for b.Loop() {
		b.StopTimer()
		clients()
		b.StartTimer()
		times = append(times, tick())
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
