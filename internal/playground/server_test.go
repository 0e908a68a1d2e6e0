package playground

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func start(t *testing.T, options Options) *Playground {
	t.Helper()
	p, err := Open(t.Context(), options)
	must(t, err)
	ended := make(chan error)
	go func() { ended <- p.Run(t.Context()) }()
	t.Cleanup(func() { must(t, <-ended) })
	return p
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	const own = "127.0.0.1:8000"
	h := handler(nil)
	for _, c := range []struct {
		path, host, origin string
		want               int
	}{
		{"/", own, "", http.StatusOK},
		{"/main.js", "localhost:9000", "http://localhost:9000", http.StatusOK},
		{"/", "other.example:8000", "", http.StatusForbidden},
		{"/", "localhost.other.example", "", http.StatusForbidden},
		{"/main.js", own, "http://other.example", http.StatusForbidden},
		{"/session", "other.example:8000", "http://other.example:8000", http.StatusForbidden},
		{"/session", own, "http://127.0.0.1:8001", http.StatusForbidden},
		{"/session", own, "null", http.StatusForbidden},
		{"/session", own, "", http.StatusForbidden},
		{"/session", own, "http://" + own, http.StatusUpgradeRequired},
		{"/server.go", own, "", http.StatusNotFound},
		{"/..%2fserver.go", own, "", http.StatusNotFound},
		{"/page/main.js", own, "", http.StatusNotFound},
	} {
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.path, nil), httptest.NewRecorder()
		if r.Host = c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		if h.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: got %d", c, w.Code)
		}
	}
}

// tab stands where a page would.
type tab struct {
	t    *testing.T
	conn *websocket.Conn
}

func openTab(t *testing.T, p *Playground) tab {
	t.Helper()
	header := http.Header{"Origin": {strings.TrimSuffix(p.URL(), "/")}}
	conn, _, err := websocket.Dial(t.Context(), p.URL()+"session", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the connection has it
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return tab{t, conn}
}

func (b tab) say(text string) {
	b.t.Helper()
	must(b.t, b.conn.Write(b.t.Context(), websocket.MessageText, []byte(text)))
}

// until reads messages until one is wanted, or the connection ends.
func (b tab) until(wanted func(message) bool) error {
	ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
	defer cancel()
	for {
		kind, data, err := b.conn.Read(ctx)
		if err != nil {
			return err
		}
		var m message
		if kind == websocket.MessageText && json.Unmarshal(data, &m) == nil && wanted(m) {
			return nil
		}
		if m.Status != nil {
			_ = wsjson.Write(ctx, b.conn, command{Do: "drawn", Value: float64(m.Status.Played)}) // the next read tells of a failure
		}
	}
}

func never(message) bool { return false }

func TestOddCommandsHarmNothingAndASecondTabTakesOver(t *testing.T) {
	p := start(t, hero(t, "extends: cmc"))
	first := openTab(t, p)
	for _, odd := range []string{
		`{"do":"go","value":1e308}`, `{"do":"go","value":-5}`, `{"do":"go","value":null}`, `{"do":"seek","value":1e308}`,
		`{"do":"step","value":-1e308}`, `{"do":"timeScale","value":0}`, `{"do":"timeScale","value":9}`, `{"do":"mode","name":"no such"}`,
		`{"do":"trigger"}`, `{"do":"dance"}`, `{}`, `{"do":"link","link":{"rtt":-1,"loss":-1e308}}`, `{"do":"play"}`,
		`{"do":"control","controls":{"stick":[1e308,0,0],"yaw":1e308,"pitch":-1e308,"boom":1e308,"held":["no such"],"mode":"no such"}}`,
	} {
		first.say(odd)
	}
	must(t, first.until(func(m message) bool { return m.Frame != nil && m.Frame.Sample.Player.Speed == 600 }))

	second := openTab(t, p)
	if err := first.until(never); websocket.CloseStatus(err) != replacedCode {
		t.Fatalf("the first tab ended with %v", err)
	}
	must(t, second.until(func(m message) bool { return len(m.History) > 10 }))
	second.say("not JSON")
	if err := second.until(never); websocket.CloseStatus(err) != websocket.StatusInvalidFramePayloadData {
		t.Fatalf("nonsense ended with %v", err)
	}
	must(t, openTab(t, p).until(func(m message) bool { return m.Frame != nil }))
}

func TestABrokenFileOrATakenPortIsToldAtTheStart(t *testing.T) {
	if _, err := Open(t.Context(), hero(t, "extends: cmc\nsettings: {jump_z_velocity: high}")); err == nil || !strings.Contains(err.Error(), "hero.yaml:2:") {
		t.Errorf("got %v, want the line", err)
	}
	options := hero(t, "extends: cmc")
	options.Port = start(t, options).listener.Addr().(*net.TCPAddr).Port
	if _, err := Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), "--port") {
		t.Errorf("got %v, want advice on the port", err)
	}
}
