package server

import (
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/footwork-go/footwork/backends/transport"
)

// The reasons for which a client is disconnected after the transport has accepted it.
const (
	refusedMismatch   transport.Refusal = "mismatch"
	refusedPacketSize transport.Refusal = "packet_size"
	refusedPacketRate transport.Refusal = "packet_rate"
	refusedMessages   transport.Refusal = "messages"
)

// stalledAfter is how long a server may go without a tick and still be healthy.
const stalledAfter = 3 * time.Second

// metrics is what the server says of itself. Any goroutine may use it.
type metrics struct {
	log      *slog.Logger
	registry *prometheus.Registry
	lastTick atomic.Pointer[time.Time]
	refused  logThrottle

	tickTime                       prometheus.Observer
	clients                        *prometheus.GaugeVec
	refusals                       *prometheus.CounterVec
	ticks, respawns, late, dropped prometheus.Counter
	sent, received                 prometheus.Counter
}

func newMetrics(log *slog.Logger) *metrics {
	m := &metrics{log: log, registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(m.registry)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	m.tickTime = with.NewHistogram(prometheus.HistogramOpts{
		Name: "footwork_tick_seconds", Help: "Time from decoding inputs to encoding snapshots.",
		Buckets: prometheus.ExponentialBuckets(1.0/60/256, 2, 13), // one ends at each half, quarter… of a 60 Hz tick
	})
	m.clients = with.NewGaugeVec(prometheus.GaugeOpts{Name: "footwork_clients", Help: "Players who are connected."}, []string{"transport"})
	m.refusals = with.NewCounterVec(prometheus.CounterOpts{Name: "footwork_refusals_total", Help: "Requests and clients turned away."}, []string{"reason"})
	m.ticks = counter("footwork_ticks_total", "Ticks stepped.")
	m.respawns = counter("footwork_respawns_total", "Characters put back after falling out of the level.")
	m.late = counter("footwork_late_inputs_total", "Inputs that had not arrived for their tick, and were guessed.")
	m.dropped = counter("footwork_dropped_packets_total", "Packets that were damaged or too frequent, or found a queue full.")
	m.sent = counter("footwork_sent_bytes_total", "Payload sent.")
	m.received = counter("footwork_received_bytes_total", "Payload received.")

	// A series that starts at zero shows its first rise.
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		m.clients.WithLabelValues(string(kind))
	}
	for _, why := range append(transport.Refusals(), refusedMismatch, refusedPacketSize, refusedPacketRate, refusedMessages) {
		m.refusals.WithLabelValues(string(why))
	}
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

func (m *metrics) ticked(began time.Time) {
	now := time.Now()
	m.tickTime.Observe(now.Sub(began).Seconds())
	m.lastTick.Store(&now)
}

func (m *metrics) healthy() bool {
	last := m.lastTick.Load()
	return last != nil && time.Since(*last) < stalledAfter
}

func (m *metrics) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if !m.healthy() {
		http.Error(w, "the match is not ticking", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}

func (m *metrics) refuse(why transport.Refusal, address string) {
	m.refusals.WithLabelValues(string(why)).Inc()
	if m.refused.allow(time.Now()) {
		m.log.Warn("refused", "reason", why, "address", address)
	}
}

// peerCounters is how much of a player's counters has been added to the server's.
type peerCounters struct{ late, dropped, sent, received int64 }

func (m *metrics) count(p *connection) {
	stats := p.peer.Stats()
	now := peerCounters{stats.LateInputs, stats.Dropped + p.Dropped(), stats.BytesSent + p.messages.BytesSent(), stats.BytesReceived + p.messageBytes}
	m.late.Add(float64(now.late - p.counted.late))
	m.dropped.Add(float64(now.dropped - p.counted.dropped))
	m.sent.Add(float64(now.sent - p.counted.sent))
	m.received.Add(float64(now.received - p.counted.received))
	p.counted = now
}

// logThrottle lets one line a second into the log, so that clients cannot fill it.
type logThrottle struct{ second atomic.Int64 }

func (t *logThrottle) allow(now time.Time) bool { return t.second.Swap(now.Unix()) != now.Unix() }
