package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// agones talks to the Agones sidecar, over its REST API. A nil one does nothing.
type agones struct {
	url      string
	interval time.Duration
	client   *http.Client
	log      *slog.Logger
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
	return &agones{url: fmt.Sprintf("http://localhost:%d", number), interval: agonesInterval, log: log, client: &http.Client{
		Timeout:       agonesInterval,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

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
		for ready := false; ctx.Err() == nil; {
			if ready = ready || a.post("/ready"); ready && healthy() {
				a.post("/health")
			}
			select {
			case <-ticker.C:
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

func (a *agones) post(path string) bool {
	response, err := a.client.Post(a.url+path, "application/json", strings.NewReader("{}"))
	if err == nil {
		if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
			return true
		}
		err = fmt.Errorf("it answered %s", response.Status)
	}
	a.log.Warn("Agones did not hear", "path", path, "error", err)
	return false
}
