package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestBeyondLoopbackAServerNeedsTLSOrAProxy(t *testing.T) {
	anyone := func(context.Context, string) (string, error) { return "", nil }
	for _, c := range []struct {
		ip      net.IP
		options Options
		want    error
	}{
		{net.IPv6loopback, Options{}, nil},
		{net.IPv6loopback, Options{BehindProxy: true}, ErrNeedsToken},
		{nil, Options{Certificate: &tls.Certificate{}}, ErrNeedsToken},
		{nil, Options{Token: token}, ErrNeedsTLS},
		{net.IPv4zero, Options{Admit: anyone}, ErrNeedsTLS},
		{nil, Options{Token: token, BehindProxy: true}, nil},
		{nil, Options{Admit: anyone, Certificate: &tls.Certificate{}}, nil},
	} {
		l := &Listener{options: c.options, admission: must(newAdmission(c.options))}
		if err := l.checkExposure(c.ip); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestBeyondLoopbackAClientUsesTLS(t *testing.T) {
	for address, want := range map[string]string{
		":7":                       "http://127.0.0.1:7",
		"ws://[::1]:7":             "http://[::1]:7",
		"game.example":             "https://game.example:7777",
		"localhost.game.example:7": "https://localhost.game.example:7",
		"wss://game.example":       "https://game.example:443",
		"http://game.example:7":    "",
		"WS://game.example":        "",
	} {
		if got, err := parseAddress(address); got.String() != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %s (%v)", address, &got, err)
		}
	}
}

func TestAProxyMayEndTLSAndWithNoUDPAClientTakesWebSocket(t *testing.T) {
	t.Parallel()
	o := options()
	o.BehindProxy = true
	proxy := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(must(url.Parse(listen(t, o).URL()))))
	defer proxy.Close()
	if udp, err := net.ListenPacket("udp", proxy.Listener.Addr().String()); err != nil { // it never answers
		t.Skip(err)
	} else {
		defer udp.Close()
	}
	finder := Finder{Token: token, TLS: proxy.Client().Transport.(*http.Transport).TLSClientConfig}
	conn := must(must(finder.Find(t.Context(), proxy.URL)).Dial(t.Context(), ""))
	if conn.Close(""); conn.Kind != WebSocket {
		t.Error(conn.Kind)
	}
}

func TestAPassOpensOneConnectionAndATicketNoMetrics(t *testing.T) {
	o := options()
	o.Admit = func(_ context.Context, ticket string) (string, error) {
		if ticket != "ann's" {
			return "", errors.New("a detail that is the game's own")
		}
		return "ann", nil
	}
	o.Metrics = http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	l := listen(t, o)
	ask := func(method, path, secret string, want int) string {
		t.Helper()
		request := must(http.NewRequest(method, l.URL()+path, nil))
		request.Header = http.Header{
			"Authorization": {"Bearer " + secret}, "Connection": {"Upgrade"}, "Upgrade": {"websocket"},
			"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {strings.Repeat("A", 22) + "=="},
		}
		response := must(http.DefaultClient.Do(request))
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Fatalf("%s %s: got %d, want %d", method, path, response.StatusCode, want)
		} else if want == http.StatusSwitchingProtocols {
			return ""
		}
		return string(must(io.ReadAll(response.Body)))
	}
	if said := ask("POST", "/pass", "bob's", 401); strings.Contains(said, "detail") {
		t.Error(said)
	}
	ask("GET", "/metrics", "ann's", 401)
	ask("GET", "/metrics", token, 200)
	ask("GET", "/sets/0", "ann's", 404)
	replaced, pass := ask("POST", "/pass", "ann's", 200), ask("POST", "/pass", "ann's", 200)
	ask("GET", "/connect?pass="+replaced, "", 401)
	ask("GET", "/level?pass="+pass, "", 401)
	ask("GET", "/connect?pass="+pass, "", 101)
	ask("GET", "/connect?pass="+pass, "", 401)
	if who := (<-l.Accepted()).Identity; who.Player != "ann" {
		t.Errorf("it is %+v", who)
	}
}

func TestPassesRunOutAndAreBounded(t *testing.T) {
	var p passes
	now, last := time.Now(), ""
	for range maxPasses + 10 {
		last = p.issue(Identity{}, now)
	}
	if _, valid := p.spend(last, now.Add(passLifetime+1)); valid || len(p.issued) != maxPasses-1 {
		t.Errorf("%d are kept, and a late one is valid: %v", len(p.issued), valid)
	}
}

func TestEachEndLearnsWhetherACloseIsForGood(t *testing.T) {
	for _, byServer := range []bool{false, true} {
		for forGood, end := range map[bool]func(*Conn, string){false: (*Conn).Close, true: (*Conn).CloseForGood} {
			onEach(t, func(t *testing.T, _ *Remote, from, to *Conn) {
				if byServer {
					from, to = to, from
				}
				end(from, "bye")
				if <-to.Done(); !errors.Is(to.Err(), ErrClosed) || errors.Is(to.Err(), ErrClosedForGood) != forGood {
					t.Errorf("for good %v: got %v", forGood, to.Err())
				}
			})
		}
	}
}
