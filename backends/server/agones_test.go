package server

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/client"
)

// sidecar stands in for that of Agones. It refuses the first request to be ready, and loses the first to be allocated.
type sidecar struct {
	sync.Mutex
	state, heard string
}

func (s *sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	if r.Method+r.URL.Path == "GET/gameserver" {
		fmt.Fprintf(w, `{"object_meta": {"name": "a"}, "status": {"state": %q}}`, s.state)
		return
	}
	request := r.Method + r.URL.Path + string(must(io.ReadAll(r.Body)))
	name := strings.TrimSuffix(strings.TrimPrefix(request, "POST/"), "{}")
	again := strings.Contains(s.heard, name)
	switch s.heard += name + " "; {
	case name == "ready" && !again:
		w.WriteHeader(http.StatusServiceUnavailable)
	case name == "ready":
		s.state = "Ready"
	case name == "allocate" && again:
		s.state = "Allocated"
	}
}

func (s *sidecar) hasHeard(pattern string) bool {
	s.Lock()
	defer s.Unlock()
	return regexp.MustCompile(pattern).MatchString(s.heard)
}

// underAgones starts a match that ends as soon as it is empty, and waits until it is ready.
func underAgones(t *testing.T) (*Server, *sidecar) {
	mock := &sidecar{state: "Scheduled"}
	web := httptest.NewServer(mock)
	t.Cleanup(web.Close)
	s := listen(course, Options{AgonesPort: must(url.Parse(web.URL)).Port(), EmptyTimeout: time.Nanosecond, OnStop: func() error {
		mock.Lock()
		defer mock.Unlock()
		mock.heard += "OnStop "
		return nil
	}})
	s.agones.interval = 10 * time.Millisecond
	run(t, s)
	until(t, func() bool { return mock.hasHeard(`^ready ready (health ){5,}$`) })
	return s, mock
}

func TestUnderAgonesAMatchInPlayIsAllocatedAndEndsWhenEmpty(t *testing.T) {
	s, mock := underAgones(t)
	c := dial(t, s.URL(), client.Options{})
	until(t, s.agones.isAllocated, c)
	if mock.hasHeard("OnStop") {
		t.Error("it stopped with a player in it")
	}
	c.Close()
	until(t, func() bool { return mock.hasHeard("shutdown") })
	if !mock.hasHeard(`^ready ready (health )+(allocate (health )+){2}OnStop (health )*shutdown $`) {
		t.Errorf("the sidecar heard %q", mock.heard)
	}
}

func TestAMatchThatAgonesAllocatesEndsIfNobodyComes(t *testing.T) {
	_, mock := underAgones(t)
	mock.Lock()
	mock.state = "Allocated"
	mock.Unlock()
	until(t, func() bool { return mock.hasHeard(`^ready ready (health )+OnStop (health )*shutdown $`) })
}

func TestAnEmptyMatchEndsByDefaultOnlyUnderAgones(t *testing.T) {
	for port, want := range map[string]bool{"": false, "1": true} {
		s, now := listen(course, Options{AgonesPort: port}), time.Now() // it is not run, so it calls no port
		s.Close()
		if s.match.hasBeenEmpty(true, now) || s.match.hasBeenEmpty(true, now.Add(61*time.Second)) != want {
			t.Errorf("with the port %q, want %v", port, want)
		}
	}
}
