package server

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// agones talks to the Agones sidecar, over its REST API. A nil one does nothing.
type agones struct {
	url      string
	interval time.Duration
	client   *http.Client
	log      *slog.Logger

	hasPlayers  context.Context // ends with the first player
	notePlayers context.CancelFunc
	allocated   atomic.Bool
}

// agonesInterval is well within the 5 s in which Agones expects a ping by default.
const agonesInterval = 2 * time.Second

func newAgones(port string, log *slog.Logger) (*agones, error) {
	if port = strings.TrimSpace(port); port == "" {
		return nil, nil
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return nil, fmt.Errorf("AGONES_SDK_HTTP_PORT is %q; it must be a port number", port)
	}
	a := &agones{url: fmt.Sprintf("http://localhost:%d", number), interval: agonesInterval, log: log, client: &http.Client{
		Timeout:       agonesInterval,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	a.hasPlayers, a.notePlayers = context.WithCancel(context.Background())
	return a, nil
}

// allocate has the server marked as in play, so that no update of its fleet deletes it.
func (a *agones) allocate() {
	if a != nil {
		a.notePlayers()
	}
}

func (a *agones) isAllocated() bool { return a != nil && a.allocated.Load() }

// start says that the server is ready, until the sidecar has started and hears it, and
// then that it is healthy for as long as it is. The function returned says that it has stopped.
func (a *agones) start(healthy func() bool) (shutdown func()) {
	if a == nil {
		return func() {}
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(a.interval)
		defer ticker.Stop()
		firstPlayer := a.hasPlayers.Done()
		for ready := false; ctx.Err() == nil; {
			if ready = a.updateState(ready); ready && healthy() {
				a.post("/health")
			}
			select {
			case <-ticker.C:
			case <-firstPlayer:
				firstPlayer = nil
			case <-ctx.Done():
			}
		}
	}()
	return func() {
		stop()
		<-stopped
		a.post("/shutdown")
		a.client.CloseIdleConnections()
	}
}

// updateState asks for the state that the server should have. Agones may lose such a request, so only the
// state that it reports ends the asking. A server that is allocated must never say that it is ready.
func (a *agones) updateState(wasReady bool) (ready bool) {
	if a.allocated.Load() {
		return true
	}
	var server struct{ Status struct{ State string } }
	if a.call(http.MethodGet, "/gameserver", "", &server) && server.Status.State == "Allocated" {
		a.allocated.Store(true)
		return true
	}
	if ready = wasReady || a.post("/ready"); ready && a.hasPlayers.Err() != nil {
		a.post("/allocate")
	}
	return ready
}

func (a *agones) post(path string) bool { return a.call(http.MethodPost, path, "{}", nil) }

func (a *agones) call(method, path, body string, answer any) bool {
	err := a.request(method, path, body, answer)
	if err != nil {
		a.log.Warn("Agones did not hear", "path", path, "error", err)
	}
	return err == nil
}

func (a *agones) request(method, path, body string, answer any) error {
	request, err := http.NewRequest(method, a.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("it answered %s", response.Status)
	case answer == nil:
		return nil
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
