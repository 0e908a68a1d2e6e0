package playground

import (
	"context"
	"embed"
	"encoding/json"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

//go:embed page
var page embed.FS

// mediaTypes is our own, because some Windows machines call a script plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml",
}

const (
	// replacedCode tells a page that another has taken over, so that it does not come back.
	replacedCode websocket.StatusCode = 4000
	// writeTimeout is how long a page may take to accept a message. The session waits with it.
	writeTimeout = 20 * time.Second
)

func handler(s *session) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "index.html") })
	routes.HandleFunc("GET /{file}", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, r.PathValue("file")) })
	routes.HandleFunc("GET /session", func(w http.ResponseWriter, r *http.Request) { serveSession(w, r, s) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ownPage(r) {
			http.Error(w, "the playground answers only its own page; open the address that footwork play printed", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		routes.ServeHTTP(w, r)
	})
}

// ownPage keeps other sites out. The Host stops one whose name has been pointed at this
// machine, and the Origin one that calls this address. Any port will do, as a tunnel changes it.
func ownPage(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	origin := r.Header.Get("Origin")
	return (host == "127.0.0.1" || host == "localhost") &&
		(origin == "http://"+r.Host || origin == "" && r.URL.Path != "/session")
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	_, _ = w.Write(data) //nolint:gosec // it is our own file, and a browser that has left needs no answer
}

// serveSession passes a page's commands on until it leaves or sends nonsense.
func serveSession(w http.ResponseWriter, r *http.Request, s *session) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	v := &viewer{r.Context(), conn}
	for ok := s.post(r.Context(), func() { s.attachViewer(v) }); ok; {
		var o command
		ok = wsjson.Read(r.Context(), conn, &o) == nil && s.post(r.Context(), func() { s.handleCommand(v, o) })
	}
	s.post(r.Context(), func() { s.detachViewer(v) })
}

// viewer is a connected page. A nil viewer drops what it is sent.
type viewer struct {
	ctx  context.Context //nolint:containedctx // that of its request
	conn *websocket.Conn
}

func (v *viewer) send(m message) {
	if v == nil {
		return
	}
	data, err := json.Marshal(m)
	if err != nil {
		data, _ = json.Marshal(message{Notice: err.Error()}) // text always encodes
	}
	v.write(websocket.MessageText, data)
}

func (v *viewer) write(kind websocket.MessageType, data []byte) {
	if v == nil {
		return
	}
	ctx, cancel := context.WithTimeout(v.ctx, writeTimeout)
	defer cancel()
	_ = v.conn.Write(ctx, kind, data) // a failure closes the connection, and its reader detaches it
}

func (v *viewer) replace() {
	if v != nil {
		go v.conn.Close(replacedCode, "another page has taken over") //nolint:errcheck // it may have gone already
	}
}
