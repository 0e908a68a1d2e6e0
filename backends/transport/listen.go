package transport

import (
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

// Options say where a [Listener] listens, and whom it lets in.
type Options struct {
	// Address is a host and a port, for both TCP and UDP. Beyond loopback it needs a Token.
	Address, Token string
	// Origins are those whose pages may join, besides pages on loopback.
	Origins []string
	// Certificate is for HTTPS and WebTransport. If it is nil, TCP is plain and
	// WebTransport has a self-signed one.
	Certificate *tls.Certificate
	MaxClients  int

	Files
	// Health answers anyone, and Metrics those who have the token.
	Health, Metrics http.Handler
	// Refused is told of each request that is turned away, from any goroutine.
	Refused func(why Refusal, address string)
	Log     *slog.Logger
}

// Files are the bundles of a match's set and level.
type Files struct{ Set, Level []byte }

const (
	// patience is how long a connection may take to say what it wants.
	patience = 10 * time.Second
	// downloadTime is how long a client has to read the largest level.
	downloadTime   = 5 * time.Minute
	maxHeaderBytes = 16 << 10
	// spareConnections, on each of TCP and UDP, are for downloads, probes and refusals.
	spareConnections = 256
	// A client sends a packet a tick at most. The burst is for those that a stall has held up.
	packetsPerSecond, packetBurst = 2000, 4000
)

// Listener accepts clients over both transports, on one port number.
type Listener struct {
	options Options
	door    *door
	signed  selfSigned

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

// Listen starts to accept clients.
func Listen(o Options) (*Listener, error) {
	l := &Listener{options: o, accepted: make(chan *Conn, o.MaxClients), failed: make(chan error, 2)}
	address, err := net.ResolveTCPAddr("tcp", o.Address)
	if err != nil || o.Address == "" {
		return nil, fmt.Errorf("cannot listen on %q; give a host and a port, as in 127.0.0.1:%s", o.Address, DefaultPort)
	}
	if l.door, err = newDoor(o); err != nil {
		return nil, err
	}
	if l.door.token == "" && !address.IP.IsLoopback() {
		return nil, fmt.Errorf("other machines can reach %s, so it needs a join token; set FOOTWORK_TOKEN or give --token", o.Address)
	}
	if err := l.bind(address); err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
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
		ReadTimeout: patience, IdleTimeout: patience, WriteTimeout: downloadTime,
		ErrorLog: slog.NewLogLogger(l.options.Log.Handler(), slog.LevelDebug), // strangers' failed handshakes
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
		H3:          &http3.Server{Handler: l.guard(http.HandlerFunc(l.acceptDatagrams)), MaxHeaderBytes: maxHeaderBytes, ConnContext: awaitSession},
		CheckOrigin: l.door.trustsPage,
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
				l.options.Refused(Full, client.RemoteAddr.String())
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
				hangUp(conn)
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

// Exposed reports whether other machines can reach a port that is not encrypted.
func (l *Listener) Exposed() bool {
	return l.options.Certificate == nil && !l.tcp.Addr().(*net.TCPAddr).IP.IsLoopback()
}

// Accepted gives each client that has been let in.
func (l *Listener) Accepted() <-chan *Conn { return l.accepted }

// Failed gives an error if a socket stops working.
func (l *Listener) Failed() <-chan error { return l.failed }

// Close ends every connection at once. To part politely, close each and wait for it first.
func (l *Listener) Close() {
	l.stop()
	// Nothing is left to be done about an error.
	_, _, _, _ = l.web.Close(), l.session.Close(), l.quic.Close(), l.udp.Close()
	l.serving.Wait()
}
