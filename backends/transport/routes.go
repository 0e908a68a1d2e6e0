package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
)

// greeting is the answer at /match.
type greeting struct {
	// Footwork is the version of these routes.
	Footwork int `json:"footwork"`
	// CertificateSHA256 is given if WebTransport's certificate is self-signed.
	CertificateSHA256 string `json:"certificate_sha256,omitempty"`
}

const routesVersion = 1

func (l *Listener) routes() http.Handler {
	guarded := http.NewServeMux()
	guarded.HandleFunc("GET /match", l.greet)
	guarded.Handle("GET /set", download(l.options.Set))
	guarded.Handle("GET /level", download(l.options.Level))
	guarded.HandleFunc("GET /connect", l.acceptSocket)
	guarded.Handle("GET /metrics", l.options.Metrics)
	guarded.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("This is a Footwork match. Join it with footwork play --connect, or with footwork bots.\n"))
	})
	all := http.NewServeMux()
	all.Handle("GET /healthz", l.options.Health)
	all.Handle("/", l.guard(guarded))
	return all
}

func (l *Listener) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if !l.door.answersTo(r) {
			l.refuse(w, r, BadHost)
			return
		}
		if !l.door.trustsPage(r) {
			l.refuse(w, r, BadOrigin)
			return
		}
		if origin := r.Header.Get("Origin"); origin != "" {
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Allow-Headers", "Authorization")
		}
		switch {
		case r.Method == http.MethodOptions: // a browser asks leave to send the token
			w.WriteHeader(http.StatusNoContent)
		case !l.door.hasToken(r):
			l.refuse(w, r, BadToken)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (l *Listener) refuse(w http.ResponseWriter, r *http.Request, why Refusal) {
	l.options.Refused(why, r.RemoteAddr)
	if r.ProtoMajor == 1 {
		w.Header().Set("Connection", "close")
	}
	status, text := why.answer()
	http.Error(w, text, status)
}

func (l *Listener) greet(w http.ResponseWriter, _ *http.Request) {
	certificate, err := l.certificate(nil)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	answer := greeting{Footwork: routesVersion}
	if l.options.Certificate == nil {
		answer.CertificateSHA256 = fingerprint(certificate.Certificate[0])
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // the client has gone
}

func download(file []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
	})
}

func (l *Listener) acceptSocket(w http.ResponseWriter, r *http.Request) {
	l.accept(w, r, WebSocket, func() (carrier, error) {
		conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // guard has checked the origin
		if err != nil {
			return nil, err
		}
		return newSocket(conn), nil
	})
}

// caller is a QUIC connection, which is hung up on unless it soon has a session.
type caller struct {
	conn     *quic.Conn
	deadline *time.Timer
}

type callerKey struct{}

func awaitSession(ctx context.Context, conn *quic.Conn) context.Context {
	return context.WithValue(ctx, callerKey{}, caller{conn, time.AfterFunc(patience, func() { hangUp(conn) })})
}

func (l *Listener) acceptDatagrams(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/connect" {
		http.NotFound(w, r)
		return
	}
	l.accept(w, r, WebTransport, func() (carrier, error) {
		session, err := l.session.Upgrade(w, r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return nil, err
		}
		from := r.Context().Value(callerKey{}).(caller)
		from.deadline.Stop()
		return datagrams{session, from.conn}, nil
	})
}

// accept keeps a seat for a client from before its upgrade until it has gone.
func (l *Listener) accept(w http.ResponseWriter, r *http.Request, kind Kind, upgrade func() (carrier, error)) {
	if why, ok := l.door.seat(time.Now()); !ok {
		l.refuse(w, r, why)
		return
	}
	over, err := upgrade()
	if err != nil { // it has answered
		l.door.unseat()
		return
	}
	conn := newConn(kind, r.RemoteAddr, over, newBucket(packetsPerSecond, packetBurst))
	go func() {
		defer l.door.unseat()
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
