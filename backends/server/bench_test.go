package server

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/footwork-go/footwork/internal/bots"
)

// BenchmarkServe loads a server with footwork bots, in another process on loopback. The
// ticks that count are those in which every bot is connected. A quarter of a tick is 4.17 ms.
func BenchmarkServe(b *testing.B) {
	if _, err := exec.LookPath("nice"); err != nil {
		b.Skip(err)
	}
	tool := filepath.Join(b.TempDir(), "footwork")
	if said, err := exec.Command("go", "build", "-o", tool, "../../cmd/footwork").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, said)
	}
	for _, count := range []int{100, 17} {
		for _, kind := range []string{"webtransport", "websocket"} {
			b.Run(fmt.Sprintf("%d_bots/%s", count, kind), func(b *testing.B) { measure(b, tool, count, kind) })
		}
	}
}

func measure(b *testing.B, tool string, count int, kind string) {
	s := listen(course, Options{})
	var ticks []float64
	s.metrics.tickTime = prometheus.ObserverFunc(func(seconds float64) {
		if len(s.match.players) == count {
			ticks = append(ticks, 1000*seconds)
		}
	})
	stop := run(b, s)
	// Real clients take none of the server's time, so these get half the cores and the lowest priority.
	load := exec.Command("nice", "-n", "19", tool, "bots", s.URL(), "--token", token, "--count", fmt.Sprint(count), "--transport", kind, "--duration", (15 * time.Second).String(), "--json")
	load.Stderr = os.Stderr
	load.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", max(runtime.NumCPU()/2, 1)))
	var report bots.Report
	if err := json.Unmarshal(must(load.Output()), &report); err != nil {
		b.Fatal(err)
	}
	stop()
	slices.Sort(ticks)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ticks[len(ticks)/2], "p50-ms")
	b.ReportMetric(ticks[len(ticks)*99/100], "p99-ms")
	b.ReportMetric(report.InView, "in-view")
	b.ReportMetric(report.BytesPerSecond/1000, "kB/s")
	b.ReportMetric(report.MostBytesPerSecond/1000, "most-kB/s")
	b.ReportMetric(float64(report.LateInputs), "late-inputs")
}
