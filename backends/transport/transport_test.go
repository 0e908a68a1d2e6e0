package transport

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/footwork-go/footwork/backends/rollback"
)

const token = "0123456789abcdef"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func options() Options {
	return Options{
		Address: "127.0.0.1:0", Token: token, MaxClients: 1, Origins: []string{"https://Game.example:443/"}, Files: Files{[]byte("set"), []byte("level")},
	}
}

func listen(t *testing.T, o Options) *Listener {
	l := must(Listen(o))
	t.Cleanup(l.Close)
	return l
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("waited in vain for", what)
		}
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func onEach(t *testing.T, test func(t *testing.T, remote *Remote, client, server *Conn)) {
	for _, kind := range []Kind{WebSocket, WebTransport} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			l := listen(t, options())
			remote := must(Find(t.Context(), l.URL(), token+"\r\n"))
			client := must(remote.Dial(t.Context(), kind))
			defer client.Close("")
			test(t, remote, client, <-l.Accepted())
		})
	}
}

func TestTheLargestPacketTravelsBothWaysAndTheReasonFollows(t *testing.T) {
	onEach(t, func(t *testing.T, remote *Remote, client, server *Conn) {
		if string(remote.Set) != "set" || string(remote.Level) != "level" {
			t.Errorf("the files are %q", remote.Files)
		}
		packet := bytes.Repeat([]byte{7}, rollback.MaxPacket)
		for from, to := range map[*Conn]*Conn{client: server, server: client} {
			until(t, "a packet", func() bool {
				from.Send(packet)
				got := to.Poll(nil)
				return len(got) > 0 && bytes.Equal(got[0].Data, packet)
			})
		}
		server.Close("time is\x1b up")
		<-client.Done()
		wantError(t, client.Err(), "time is  up")
	})
}

func TestTheServerLearnsWhyAClientHasClosed(t *testing.T) {
	for range 10 {
		onEach(t, func(t *testing.T, _ *Remote, client, server *Conn) {
			client.Close("bye")
			<-server.Done()
			wantError(t, server.Err(), "bye")
		})
	}
}

func TestAFullServerRefusesUntilASlotIsFree(t *testing.T) {
	onEach(t, func(t *testing.T, remote *Remote, client, _ *Conn) {
		_, err := remote.Dial(t.Context(), client.Kind)
		wantError(t, err, "full")
		client.Close("")
		until(t, "a slot", func() bool { _, err := remote.Dial(t.Context(), client.Kind); return err == nil })
	})
}

func TestAnOversizePacketEndsTheConnection(t *testing.T) {
	onEach(t, func(t *testing.T, _ *Remote, client, server *Conn) {
		until(t, "the end", func() bool { client.Send(make([]byte, rollback.MaxPacket+1)); return server.Err() != nil })
		if !errors.Is(server.Err(), ErrTooLarge) {
			t.Error(server.Err())
		}
	})
}

func TestEachTransportChecksTheTokenAndTheOrigin(t *testing.T) {
	onEach(t, func(t *testing.T, remote *Remote, client, _ *Conn) {
		remote.client.Transport = withToken{remote.client.Transport} // so that only the connection itself is wrong
		remote.header = http.Header{"Authorization": {"Bearer wrong"}}
		_, err := remote.Dial(t.Context(), client.Kind)
		wantError(t, err, "token is missing or wrong")
		remote.header = http.Header{"Authorization": {"Bearer " + token}, "Origin": {"https://other.example"}}
		_, err = remote.Dial(t.Context(), client.Kind)
		wantError(t, err, "origin")
	})
}

type withToken struct{ http.RoundTripper }

func (w withToken) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Path == "/match" {
		r = r.Clone(r.Context())
		r.Header = http.Header{"Authorization": {"Bearer " + token}}
	}
	return w.RoundTripper.RoundTrip(r)
}

// stalledSocket is a peer that neither reads nor writes.
type stalledSocket chan struct{}

func (d stalledSocket) read() ([]byte, error)   { <-d; return nil, ErrClosed }
func (d stalledSocket) write([]byte) error      { <-d; return ErrClosed }
func (d stalledSocket) closeGracefully(closure) { <-d }
func (d stalledSocket) abort(closure) {
	select {
	case <-d:
	default:
		close(d)
	}
}

func TestAPeerThatNeverReadsHoldsUpNothing(t *testing.T) {
	conn := newConn(WebSocket, "", make(stalledSocket), nil)
	for range 3 * queueLength {
		conn.Send([]byte{1})
	}
	conn.Close("")
	if <-conn.Done(); conn.Dropped() < queueLength {
		t.Errorf("%d packets were dropped", conn.Dropped())
	}
}

type floodingSocket struct{ stalledSocket }

func (floodingSocket) read() ([]byte, error) { return []byte{1}, nil }

func TestPacketsBeyondTheRateEndTheConnection(t *testing.T) {
	conn := newConn(WebSocket, "", floodingSocket{make(stalledSocket)}, rate.NewLimiter(1, 10))
	if <-conn.Done(); !errors.Is(conn.Err(), ErrTooFast) || len(conn.Poll(nil)) < 10 {
		t.Error(conn.Err())
	}
}

func TestWhoIsLetInAndWhatTheRestAreTold(t *testing.T) {
	const in Refusal = ""
	for _, c := range []struct {
		token, host, origin, authorization string
		want                               Refusal
	}{
		{"", "127.0.0.1:7777", "", "", in},
		{"", "[::1]:7777", "http://localhost:8080", "", in},
		{"", "localhost", "https://game.example", "", in},
		{"", "localhost", "http://game.example", "", RefusedOrigin},
		{"", "localhost", "null", "", RefusedOrigin},
		{"", "localhost", "http://localhost.other.example", "", RefusedOrigin},
		{"", "other.example:7777", "", "", RefusedHost},
		{"", "game.example", "https://game.example", "", RefusedHost},
		{token, "other.example", "", "Bearer " + token, in},
		{token, "localhost", "", "bearer  " + token, in},
		{token, "localhost", "", "Basic " + token, RefusedToken},
		{token, "localhost", "", "Bearer ", RefusedToken},
	} {
		got, o := in, options()
		o.Token, o.OnRefused = c.token, func(why Refusal, _ string) { got = why }
		request, response := httptest.NewRequest(http.MethodGet, "/set", nil), httptest.NewRecorder()
		request.Host, request.Header = c.host, http.Header{"Origin": {c.origin}, "Authorization": {c.authorization}}
		o.setDefaults()
		(&Listener{options: o, admission: must(newAdmission(o))}).routes().ServeHTTP(response, request)
		if got != c.want || (response.Body.String() == "set") != (c.want == in) {
			t.Errorf("%+v: got %q and %q", c, got, response.Body)
		}
		if _, text := c.want.response(); c.want != in {
			wantError(t, refusalError(response.Result()), "refused: "+text)
		}
	}
}

func TestAProxysAnswerIsNotTakenForTheServers(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "no healthy upstream", http.StatusServiceUnavailable)
	}))
	defer proxy.Close()
	_, err := Find(t.Context(), proxy.URL, token)
	wantError(t, err, "503: no healthy upstream")
}

func TestUnsafeOptionsAreRefusedBeforeListening(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"needs a join token": func(o *Options) { o.Address, o.Token = ":0", "" },
		"enough to guess":    func(o *Options) { o.Token = "secret" },
		"not an origin":      func(o *Options) { o.Origins = []string{"game.example"} },
		"a host and a port":  func(o *Options) { o.Address = "7777" },
		"MaxClients":         func(o *Options) { o.MaxClients = -1 },
	} {
		o := options()
		change(&o)
		_, err := Listen(o)
		wantError(t, err, want)
	}
}

func TestTheUsersCertificateServesBothTransports(t *testing.T) {
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	o, roots := options(), x509.NewCertPool()
	o.Certificate, o.MaxClients = &donor.TLS.Certificates[0], 2
	roots.AddCert(donor.Certificate())
	l := listen(t, o)
	_, err := Find(t.Context(), l.URL(), token)
	wantError(t, err, "certificate")
	remote := must(Finder{Token: token, TLS: &tls.Config{RootCAs: roots}}.Find(t.Context(), l.URL()))
	for _, kind := range []Kind{WebSocket, WebTransport} {
		must(remote.Dial(t.Context(), kind)).Close("")
	}
}

func TestTheSelfSignedCertificateIsAlwaysOneThatBrowsersTake(t *testing.T) {
	var s selfSigned
	for days := range 40 {
		now := time.Now().Add(time.Duration(days) * day)
		c := must(x509.ParseCertificate(must(s.at(now)).Certificate[0]))
		if now.Before(c.NotBefore) || now.Add(day).After(c.NotAfter) || c.NotAfter.Sub(c.NotBefore) >= 14*day {
			t.Fatalf("on day %d it is valid from %s to %s", days, c.NotBefore, c.NotAfter)
		}
	}
}
