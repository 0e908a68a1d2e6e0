package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"

	"github.com/footwork-go/footwork/backends/internal/netcode"
)

// defaultPort is that of an address that names none.
const defaultPort = "7777"

// usualPorts are those that a URL may leave out, by scheme.
var usualPorts = map[string]string{"http": "80", "https": "443"}

// maxFileBytes, in bytes, is that of the largest bundle that loads.
const maxFileBytes = 256 << 20

// Remote is a server that has been found.
type Remote struct {
	Files
	// SavedMoves says that the match uses package savedmoves, and not rollback.
	SavedMoves bool

	base   url.URL
	header http.Header
	client *http.Client
	tls    *tls.Config
}

// ErrNotAdmitted is the error of a client whose token or ticket the server does not take.
var ErrNotAdmitted = errors.New("refused")

// Find asks a server for its match. The address is HOST, HOST:PORT or a URL. The token may be a player's
// own ticket. Beyond loopback it always uses TLS.
func Find(ctx context.Context, address, token string) (*Remote, error) {
	return Finder{Token: token}.Find(ctx, address)
}

// Finder is [Find] with more choices.
type Finder struct {
	Token string
	// Session, if not empty, is a random key of 16 characters or more, by which a server that has no tickets knows
	// the client again.
	Session string
	// TLS, if not nil, may trust a game's own certificate authority.
	TLS *tls.Config
	// SkipFiles leaves [Remote.Files] empty, for a client that has its own.
	SkipFiles bool
}

// Find asks a server for its match.
func (f Finder) Find(ctx context.Context, address string) (*Remote, error) {
	token, tlsConfig := strings.TrimSpace(f.Token), cmp.Or(f.TLS, &tls.Config{}).Clone()
	base, err := parseAddress(address)
	if err = cmp.Or(err, checkToken(token)); err != nil {
		return nil, err
	}
	r := &Remote{base: base, header: http.Header{}, tls: tlsConfig.Clone(), client: &http.Client{
		Transport:     &http.Transport{TLSClientConfig: tlsConfig, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if token != "" {
		r.header.Set("Authorization", "Bearer "+token)
	}
	if f.Session != "" {
		r.header.Set(sessionHeader, f.Session)
	}
	if err := r.fetchMatch(ctx, f.SkipFiles); err != nil {
		return nil, fmt.Errorf("%s: %w", &r.base, err)
	}
	return r, nil
}

func parseAddress(address string) (url.URL, error) {
	address = strings.TrimSpace(address)
	bare := !strings.Contains(address, "://")
	if bare {
		address = "http://" + address
	}
	// The message does not repeat the address, which may have had a token put in it.
	wrong := fmt.Errorf("the server's address must be HOST:PORT or a URL, such as 127.0.0.1:%s or https://game.example", defaultPort)
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return url.URL{}, wrong
	}
	scheme, known := map[string]string{"http": "http", "ws": "http", "https": "https", "wss": "https"}[u.Scheme]
	if !known {
		return url.URL{}, wrong
	}
	host, port := cmp.Or(u.Hostname(), "127.0.0.1"), cmp.Or(u.Port(), usualPorts[scheme])
	if bare {
		port = cmp.Or(u.Port(), defaultPort)
	}
	if scheme == "http" && !isLoopback(host) {
		if scheme = "https"; !bare {
			return url.URL{}, errors.New("beyond loopback the server's address must begin with https://, so that the token is encrypted")
		}
	}
	return url.URL{Scheme: scheme, Host: net.JoinHostPort(host, port), Path: strings.TrimSuffix(u.Path, "/")}, nil
}

func (r *Remote) fetchMatch(ctx context.Context, skipFiles bool) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	info, err := r.fetchMatchInfo(ctx)
	if r.SavedMoves = info.Backend == savedMovesBackend; err != nil || skipFiles {
		return err
	}
	if r.Set, err = r.fetch(ctx, "set", maxFileBytes); err != nil {
		return err
	}
	r.Level, err = r.fetch(ctx, "level", maxFileBytes)
	return err
}

// AddedSets fetches the files of the sets that have been added to the match, but for the first few.
func (r *Remote) AddedSets(ctx context.Context, skip int) (files [][]byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	info, err := r.fetchMatchInfo(ctx)
	for n, room := skip+1, maxFileBytes; err == nil && n <= min(info.AddedSets, netcode.MaxSets); n++ {
		var file []byte
		file, err = r.fetch(ctx, "sets/"+strconv.Itoa(n), room)
		files, room = append(files, file), room-len(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", &r.base, err)
	}
	return files, nil
}

func (r *Remote) fetchMatchInfo(ctx context.Context) (g matchInfo, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := r.fetch(ctx, "match", maxHeaderBytes)
	switch {
	case err != nil:
		return g, err
	case json.Unmarshal(body, &g) != nil || g.Footwork == 0:
		return g, errors.New("what answers there is not footwork serve")
	case g.Footwork != routesVersion:
		return g, fmt.Errorf("the server has protocol %d and this client protocol %d; use the same Footwork on both", g.Footwork, routesVersion)
	}
	return g, nil
}

func (r *Remote) fetch(ctx context.Context, name string, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.base.JoinPath(name).String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header = r.header.Clone()
	response, err := r.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, refusalError(response)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if len(body) > limit {
		return nil, fmt.Errorf("the server's %s is larger than %d kB", name, limit>>10)
	}
	return body, err
}

// refusalError explains an answer. Over TCP it may be a proxy's, whose 503 does not mean that the
// server is full, so the body decides. A failed WebTransport dial has closed the body.
func refusalError(response *http.Response) error {
	message, hasBody := "", response.ProtoMajor == 1 && response.Body != nil
	if hasBody {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes))
		message = printable(string(body))
	}
	for _, why := range Refusals() {
		if status, text := why.response(); status == response.StatusCode && (!hasBody || message == text) {
			if why == RefusedToken {
				return fmt.Errorf("%w: %s", ErrNotAdmitted, text)
			}
			return fmt.Errorf("refused: %s", text)
		}
	}
	return fmt.Errorf("the server answered %d: %s", response.StatusCode, cmp.Or(message, http.StatusText(response.StatusCode)))
}

// udpPatience is how long WebTransport is given, before a network is taken to block UDP.
const udpPatience = 2 * time.Second

// Dial connects to the server. With no kind it tries WebTransport, and then WebSocket. The context
// bounds only the connecting.
func (r *Remote) Dial(ctx context.Context, kind Kind) (*Conn, error) {
	switch kind {
	case WebTransport, WebSocket:
	case "":
		brief, cancel := context.WithTimeout(ctx, udpPatience)
		defer cancel()
		if conn, err := r.Dial(brief, WebTransport); err == nil {
			return conn, nil
		}
		kind = WebSocket
	default:
		return nil, fmt.Errorf("there is no transport %q; use %s or %s", kind, WebTransport, WebSocket)
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	dial := r.dialWebSocket
	if kind == WebTransport {
		dial = r.dialWebTransport
	}
	sock, response, err := dial(ctx)
	if err == nil {
		return newConn(kind, r.base.Host, sock, nil), nil
	}
	if response != nil && response.StatusCode >= http.StatusMultipleChoices {
		err = refusalError(response)
	}
	return nil, fmt.Errorf("%s, over %s: %w", &r.base, kind, err)
}

func (r *Remote) dialWebTransport(ctx context.Context) (socket, *http.Response, error) {
	g, err := r.fetchMatchInfo(ctx) // each time, since a self-signed certificate is renewed
	if err != nil {
		return nil, nil, err
	}
	tlsConfig := r.tls.Clone()
	if g.CertificateSHA256 != "" {
		tlsConfig.InsecureSkipVerify = true // the hash takes the place of a chain, as in a browser
		tlsConfig.VerifyConnection = func(state tls.ConnectionState) error {
			if fingerprint(state.PeerCertificates[0].Raw) != g.CertificateSHA256 {
				return errors.New("the certificate is not the one that the server named")
			}
			return nil
		}
	}
	var sock webTransport
	dialer := &webtransport.Transport{
		TLSClientConfig: tlsConfig, QUICConfig: quicConfig(),
		DialAddr: func(ctx context.Context, address string, tlsConfig *tls.Config, config *quic.Config) (_ *quic.Conn, err error) {
			sock.conn, err = quic.DialAddr(ctx, address, tlsConfig, config)
			return sock.conn, err
		},
	}
	defer dialer.Close()
	target := url.URL{Scheme: "https", Host: r.base.Host, Path: "/connect"}
	response, session, err := dialer.Dial(ctx, target.String(), r.header.Clone())
	sock.session = session
	return sock, response, err
}
