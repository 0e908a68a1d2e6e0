package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
	"golang.org/x/net/netutil"
)

// Options say where a [Listener] listens, and whom it accepts. Only Address is required.
type Options struct {
	// Address is a host and a port, for both TCP and UDP. Port 0 takes a free one.
	Address string
	// Token is what clients must show: 16 characters or more. Only loopback can do without.
	Token string
	// Admit, if not nil, takes the place of Token but for /metrics. It says whose a ticket is, or refuses it with an error,
	// which the client is not shown. It is called for each of a client's requests, from any goroutine, and may take 10 s.
	Admit func(ctx context.Context, ticket string) (player string, err error)
	// Origins are those whose pages may join, besides pages on loopback.
	Origins []string
	// Certificate is for HTTPS and WebTransport. If it is nil, TCP is plain and
	// WebTransport has a self-signed one. Beyond loopback it is needed, unless BehindProxy is set.
	Certificate *tls.Certificate
	// BehindProxy says that a proxy ends TLS, and that nothing else can reach the TCP port.
	BehindProxy bool
	// MaxClients is how many may be connected at once. Zero is 256.
	MaxClients int
	// Files are what [Find] fetches.
	Files Files
	// SavedMoves tells clients that the match uses package savedmoves, and not rollback.
	SavedMoves bool

	// Health answers anyone at /healthz, and Metrics those who have the token at /metrics.
	Health, Metrics http.Handler
	// OnRefused is told of each request that is turned away, from any goroutine.
	OnRefused func(why Refusal, address string)
	// Log is told of failed handshakes, at the debug level.
	Log *slog.Logger
}

// DefaultMaxClients stands for an [Options.MaxClients] of zero.
const DefaultMaxClients = 256

func (o *Options) setDefaults() {
	o.MaxClients, o.Log = cmp.Or(o.MaxClients, DefaultMaxClients), cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Health, o.Metrics = cmp.Or(o.Health, http.NotFoundHandler()), cmp.Or(o.Metrics, http.NotFoundHandler())
	if o.OnRefused == nil {
		o.OnRefused = func(Refusal, string) {}
	}
}

// Files are what clients load a match's set and level from, such as the bundles of package defs.
type Files struct{ Set, Level []byte }

// The errors of listening where other machines can reach the server.
var (
	ErrNeedsToken = errors.New("it needs a join token")
	ErrNeedsTLS   = errors.New("it needs a certificate, or a proxy that ends TLS, to keep its secrets")
)

func (l *Listener) checkExposure(ip net.IP) error {
	switch o := &l.options; {
	case l.admission.isOpen() && (o.BehindProxy || !ip.IsLoopback()):
		return fmt.Errorf("other machines can reach %s, so %w", o.Address, ErrNeedsToken)
	case o.Certificate == nil && !o.BehindProxy && !ip.IsLoopback():
		return fmt.Errorf("other machines can reach %s, so %w", o.Address, ErrNeedsTLS)
	}
	return nil
}

const (
	// requestTimeout is how long a connection may take to say what it wants.
	requestTimeout = 10 * time.Second
	// downloadTimeout is how long a client has to read the largest level.
	downloadTimeout = 5 * time.Minute
	maxHeaderBytes  = 16 << 10
	// spareConnections, on each of TCP and UDP, are for downloads, probes and refusals.
	spareConnections = 256
	// A client sends a packet a tick at most. The burst is for those that a stall has held up.
	packetsPerSecond, packetBurst = 2000, 4000
)

// Listener accepts clients over both transports, on one port number.
type Listener struct {
	options   Options
	admission *admission
	signed    selfSigned

	addedMu   sync.Mutex
	addedSets [][]byte

	tcp     net.Listener
	udp     net.PacketConn
	quic    *quic.Transport
	web     *http.Server
	session *webtransport.Server

	accepted chan *Conn
	failed   chan error
	open     context.Context
	stop     context.CancelFunc
	serving  sync.WaitGroup
}

// Listen starts to accept clients, until [Listener.Close].
func Listen(o Options) (*Listener, error) {
	if o.setDefaults(); o.MaxClients < 0 {
		return nil, fmt.Errorf("transport: MaxClients is %d; it must not be negative", o.MaxClients)
	}
	l := &Listener{options: o, accepted: make(chan *Conn, o.MaxClients), failed: make(chan error, 2)}
	address, err := net.ResolveTCPAddr("tcp", o.Address)
	if err != nil || o.Address == "" {
		return nil, fmt.Errorf("cannot listen on %q; give a host and a port, as in 127.0.0.1:%s", o.Address, defaultPort)
	}
	if l.admission, err = newAdmission(o); err != nil {
		return nil, err
	}
	if err := l.checkExposure(address.IP); err != nil {
		return nil, err
	}
	if err := l.bind(address); err != nil {
		return nil, err
	}
	l.open, l.stop = context.WithCancel(context.Background())
	if err := l.serveQUIC(); err != nil {
		return nil, errors.Join(err, l.tcp.Close(), l.udp.Close())
	}
	l.serveTCP()
	return l, nil
}

func (l *Listener) bind(address *net.TCPAddr) (err error) {
	const tries = 20 // a port that is free for TCP may be taken for UDP
	for range tries {
		if l.tcp, err = net.ListenTCP("tcp", address); err != nil {
			return err
		}
		if l.udp, err = net.ListenPacket("udp", l.tcp.Addr().String()); err == nil {
			return nil
		}
		if _ = l.tcp.Close(); address.Port != 0 {
			break
		}
	}
	return err
}

func (l *Listener) certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if l.options.Certificate != nil {
		return l.options.Certificate, nil
	}
	return l.signed.at(time.Now())
}

func (l *Listener) serveTCP() {
	l.web = &http.Server{
		Handler: l.routes(), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: requestTimeout, IdleTimeout: requestTimeout, WriteTimeout: downloadTimeout,
		ErrorLog: slog.NewLogLogger(l.options.Log.Handler(), slog.LevelDebug), // failed handshakes
	}
	limited := netutil.LimitListener(l.tcp, l.options.MaxClients+spareConnections)
	if l.options.Certificate != nil {
		limited = tls.NewListener(limited, &tls.Config{GetCertificate: l.certificate})
	}
	l.serving.Go(func() { l.failed <- l.web.Serve(limited) })
}

// quicConfig leaves room for HTTP/3's own streams and one request, since packets need none.
func quicConfig() *quic.Config {
	const window = 64 << 10
	return &quic.Config{
		EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true,
		MaxIncomingStreams: 2, MaxIncomingUniStreams: 8,
		InitialStreamReceiveWindow: window, MaxStreamReceiveWindow: window,
		InitialConnectionReceiveWindow: window, MaxConnectionReceiveWindow: window,
	}
}

func (l *Listener) serveQUIC() error {
	l.session = &webtransport.Server{
		H3:          &http3.Server{Handler: l.checkAccess(http.HandlerFunc(l.acceptWebTransport)), MaxHeaderBytes: maxHeaderBytes, ConnContext: awaitSession},
		CheckOrigin: l.admission.allowsOrigin,
	}
	slots := make(chan struct{}, l.options.MaxClients+spareConnections)
	l.quic = &quic.Transport{
		Conn: l.udp,
		// When it is busy, a sender must show that its address is its own before it takes a slot.
		VerifySourceAddress: func(net.Addr) bool { return len(slots) > spareConnections/2 },
		ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
			select {
			case slots <- struct{}{}:
				context.AfterFunc(ctx, func() { <-slots })
				return ctx, nil
			default:
				l.options.OnRefused(RefusedFull, client.RemoteAddr.String())
				return nil, errors.New("too many connections")
			}
		},
	}
	listener, err := l.quic.Listen(&tls.Config{GetCertificate: l.certificate, NextProtos: []string{http3.NextProtoH3}}, quicConfig())
	if err != nil {
		return err
	}
	l.serving.Go(func() {
		for {
			conn, err := listener.Accept(l.open)
			if err != nil {
				l.failed <- err
				return
			}
			l.serving.Go(func() {
				_ = l.session.ServeQUICConn(conn) // a fault is that client's alone
				closeQUIC(conn, closure{})
			})
		}
	})
	return nil
}

// URL returns the address that [Find] takes.
func (l *Listener) URL() string {
	if l.options.Certificate != nil {
		return "https://" + l.tcp.Addr().String()
	}
	return "http://" + l.tcp.Addr().String()
}

// AddSet offers clients the file of a set that has been added to the match.
func (l *Listener) AddSet(file []byte) {
	l.addedMu.Lock()
	defer l.addedMu.Unlock()
	l.addedSets = append(l.addedSets, file)
}

func (l *Listener) added() [][]byte {
	l.addedMu.Lock()
	defer l.addedMu.Unlock()
	return l.addedSets
}

// Accepted gives each client that has been let in.
func (l *Listener) Accepted() <-chan *Conn { return l.accepted }

// Failed gives an error if a socket stops working.
func (l *Listener) Failed() <-chan error { return l.failed }

// Close ends every connection at once. To close gracefully, close each and wait for it first.
func (l *Listener) Close() {
	l.stop()
	// Nothing is left to be done about an error.
	_, _, _, _ = l.web.Close(), l.session.Close(), l.quic.Close(), l.udp.Close()
	l.serving.Wait()
}
