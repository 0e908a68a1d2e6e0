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
	"strings"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"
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

	base   url.URL
	header http.Header
	client *http.Client
	tls    *tls.Config
}

// Find asks a server for its match. The address is HOST, HOST:PORT or a URL.
func Find(ctx context.Context, address, token string) (*Remote, error) {
	return find(ctx, address, token, &tls.Config{})
}

func find(ctx context.Context, address, token string, tlsConfig *tls.Config) (*Remote, error) {
	token = strings.TrimSpace(token)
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
	if err := r.fetchMatch(ctx); err != nil {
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
	port := cmp.Or(u.Port(), usualPorts[scheme])
	if bare {
		port = cmp.Or(u.Port(), defaultPort)
	}
	return url.URL{Scheme: scheme, Host: net.JoinHostPort(cmp.Or(u.Hostname(), "127.0.0.1"), port), Path: strings.TrimSuffix(u.Path, "/")}, nil
}

func (r *Remote) fetchMatch(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	if _, err := r.fetchMatchInfo(ctx); err != nil {
		return err
	}
	var err error
	if r.Set, err = r.fetch(ctx, "set", maxFileBytes); err != nil {
		return err
	}
	r.Level, err = r.fetch(ctx, "level", maxFileBytes)
	return err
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
			return fmt.Errorf("refused: %s", text)
		}
	}
	return fmt.Errorf("the server answered %d: %s", response.StatusCode, cmp.Or(message, http.StatusText(response.StatusCode)))
}

// Dial connects to the server. The context bounds only the connecting.
func (r *Remote) Dial(ctx context.Context, kind Kind) (*Conn, error) {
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
	sock := webTransport{dialed: true}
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
