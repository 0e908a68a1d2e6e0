package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"golang.org/x/time/rate"
)

// matchInfo is the answer at /match.
type matchInfo struct {
	// Footwork is the version of these routes.
	Footwork int `json:"footwork"`
	// CertificateSHA256 is given if WebTransport's certificate is self-signed.
	CertificateSHA256 string `json:"certificate_sha256,omitempty"`
	// Backend is given if it is not rollback.
	Backend string `json:"backend,omitempty"`
	// AddedSets is how many files there are under /sets.
	AddedSets int `json:"added_sets,omitempty"`
}

const (
	routesVersion     = 1
	savedMovesBackend = "saved_moves"
)

type identityKey struct{}

func identityOf(r *http.Request) Identity { return r.Context().Value(identityKey{}).(Identity) }

func (l *Listener) routes() http.Handler {
	restricted := http.NewServeMux()
	restricted.HandleFunc("GET /match", l.serveMatchInfo)
	restricted.Handle("GET /set", download(l.options.Files.Set))
	restricted.Handle("GET /level", download(l.options.Files.Level))
	restricted.HandleFunc("GET /sets/{number}", l.serveAddedSet)
	restricted.HandleFunc("POST /pass", func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(l.admission.passes.issue(identityOf(r), time.Now())))
	})
	restricted.HandleFunc("GET /connect", l.acceptWebSocket)
	restricted.Handle("GET /metrics", l.options.Metrics)
	restricted.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("This is a Footwork match. Join it with footwork play --connect, or with footwork bots.\n"))
	})
	all := http.NewServeMux()
	all.Handle("GET /healthz", l.options.Health)
	all.Handle("/", l.checkAccess(restricted))
	return all
}

func (l *Listener) checkAccess(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if !l.admission.allowsHost(r) {
			l.refuse(w, r, RefusedHost)
			return
		}
		if !l.admission.allowsOrigin(r) {
			l.refuse(w, r, RefusedOrigin)
			return
		}
		if origin := r.Header.Get("Origin"); origin != "" {
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Allow-Headers", "Authorization, "+sessionHeader)
		}
		if r.Method == http.MethodOptions { // a browser asks permission to send the token
			w.WriteHeader(http.StatusNoContent)
		} else if who, ok := l.admission.identify(r); ok {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), identityKey{}, who)))
		} else {
			l.refuse(w, r, RefusedToken)
		}
	})
}

func (l *Listener) refuse(w http.ResponseWriter, r *http.Request, why Refusal) {
	l.options.OnRefused(why, r.RemoteAddr)
	if r.ProtoMajor == 1 {
		w.Header().Set("Connection", "close")
	}
	status, text := why.response()
	http.Error(w, text, status)
}

func (l *Listener) serveMatchInfo(w http.ResponseWriter, _ *http.Request) {
	certificate, err := l.certificate(nil)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	info := matchInfo{Footwork: routesVersion, AddedSets: len(l.added())}
	if l.options.SavedMoves {
		info.Backend = savedMovesBackend
	}
	if l.options.Certificate == nil {
		info.CertificateSHA256 = fingerprint(certificate.Certificate[0])
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(info) // the client has gone
}

func (l *Listener) serveAddedSet(w http.ResponseWriter, r *http.Request) {
	sets, handler := l.added(), http.NotFoundHandler()
	if n, err := strconv.Atoi(r.PathValue("number")); err == nil && n >= 1 && n <= len(sets) {
		handler = download(sets[n-1])
	}
	handler.ServeHTTP(w, r)
}

func download(file []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
	})
}

func (l *Listener) acceptWebSocket(w http.ResponseWriter, r *http.Request) {
	l.accept(w, r, WebSocket, func() (socket, error) {
		conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // checkAccess has checked the origin
		if err != nil {
			return nil, err
		}
		return newWebSocket(conn), nil
	})
}

// pendingConn is a QUIC connection, which is closed unless it soon has a session.
type pendingConn struct {
	conn     *quic.Conn
	deadline *time.Timer
}

type pendingConnKey struct{}

func awaitSession(ctx context.Context, conn *quic.Conn) context.Context {
	return context.WithValue(ctx, pendingConnKey{}, pendingConn{conn, time.AfterFunc(requestTimeout, func() { closeQUIC(conn, closure{}) })})
}

func (l *Listener) acceptWebTransport(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/connect" {
		http.NotFound(w, r)
		return
	}
	l.accept(w, r, WebTransport, func() (socket, error) {
		session, err := l.session.Upgrade(w, r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return nil, err
		}
		from := r.Context().Value(pendingConnKey{}).(pendingConn)
		from.deadline.Stop()
		return webTransport{session: session, conn: from.conn, request: w.(http3.HTTPStreamer).HTTPStream()}, nil
	})
}

// accept keeps a client slot for a client from before its upgrade until it has gone.
func (l *Listener) accept(w http.ResponseWriter, r *http.Request, kind Kind, upgrade func() (socket, error)) {
	if why, ok := l.admission.acquireSlot(time.Now()); !ok {
		l.refuse(w, r, why)
		return
	}
	sock, err := upgrade()
	if err != nil { // it has answered
		l.admission.releaseSlot()
		return
	}
	conn := newConn(kind, r.RemoteAddr, sock, rate.NewLimiter(packetsPerSecond, packetBurst))
	conn.Identity = identityOf(r)
	go func() {
		defer l.admission.releaseSlot()
		select {
		case l.accepted <- conn:
		case <-l.open.Done():
		}
		select {
		case <-conn.Done():
		case <-l.open.Done():
			conn.Close("")
		}
	}()
}
