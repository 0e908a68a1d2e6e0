//go:build !wasm

package ffi

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// socketClient is a client with sockets of its own.
type socketClient struct {
	remote
	owner  *sim
	client *client.Client
}

func (c *socketClient) update(time.Duration) error {
	if c.owner.messages.waiting() > maxWaiting {
		c.client.Close()
		return errNotPolled
	}
	return connectionError(c.client.Update())
}

func connectionError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, transport.ErrNotAdmitted):
		return kindError{errorRefused, err}
	}
	return kindError{errorDisconnected, err}
}

func (c *socketClient) joined() bool { return c.client.Connected() }

func (c *socketClient) addSet(set *mover.Set) error { return c.client.AddSet(set) }

func (c *socketClient) send(message []byte, reliable bool) error {
	return sendOn(c.client, message, reliable)
}

func (c *socketClient) close() { c.client.Close() }

// sender is a client, or a player as the host sees them.
type sender interface {
	Send(message []byte) error
	SendUnreliable(message []byte) error
}

func sendOn(to sender, message []byte, reliable bool) (err error) {
	if reliable {
		err = to.Send(message)
	} else {
		err = to.SendUnreliable(message)
	}
	if errors.Is(err, messages.ErrTooLarge) || errors.Is(err, messages.ErrBacklog) {
		return err
	}
	return connectionError(err)
}

type connectOptions struct {
	ticket, authority unsafe.Pointer
	level, transport  int32
	timeout           float64
}

var transports = [...]transport.Kind{"", transport.WebTransport, transport.WebSocket}

func (o *connectOptions) convert() (to client.Options, err error) {
	authority, badAuthority := ownTextAt(o.authority)
	if to.Ticket, err = ownTextAt(o.ticket); o.transport < 0 || int(o.transport) >= len(transports) {
		return to, fmt.Errorf("%d is not a transport", o.transport)
	}
	if to.Transport = transports[o.transport]; authority != "" {
		if to.TLS = (&tls.Config{RootCAs: x509.NewCertPool()}); !to.TLS.RootCAs.AppendCertsFromPEM([]byte(authority)) {
			return to, errors.New("the authority has no certificate in PEM")
		}
	}
	return to, cmp.Or(err, badAuthority)
}

// Connect is fw_connect.
func Connect(address unsafe.Pointer, convention int32, options unsafe.Pointer) int32 {
	return guard(func() (int32, error) {
		given := cmp.Or((*connectOptions)(options), &connectOptions{})
		where, badAddress := addressAt(address)
		a, badAxes := axesOf(convention)
		timeout, badTimeout := durationOf(cmp.Or(given.timeout, 30))
		o, err := given.convert()
		s := &sim{axes: a}
		if err = cmp.Or(badAddress, badAxes, badTimeout, err); err == nil && given.level != 0 {
			s.level, err = findLevel(given.level)
		}
		if err != nil {
			return 0, err
		}
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		return newHandle(s, s.connect(ctx, where, o))
	})
}

func addressAt(p unsafe.Pointer) (string, error) {
	address, err := ownTextAt(p)
	if address == "" {
		return "", cmp.Or(err, errors.New("the address is empty; give a host and a port, as in 127.0.0.1:7777"))
	}
	return address, nil
}

func (s *sim) connect(ctx context.Context, address string, o client.Options) error {
	found, err := transport.Finder{Token: o.Ticket, TLS: o.TLS}.Find(ctx, address)
	if err != nil {
		return connectionError(err)
	}
	set, err := unbundleSet(found.Set)
	if err == nil && s.level.Level == nil {
		s.level.Level, err = defs.UnbundleLevel(found.Level)
	}
	if err != nil {
		return failure(errorFile, "the server's files do not load here:\n%w", err)
	}
	o.Level, o.Sets, o.LoadSet, o.OnMessage = s.level.NewWorld(), []*mover.Set{set}, unbundleSet, s.messages.push
	o.Rollback.OnEvent, o.SavedMoves.OnEvent = s.addEvent, s.addEvent
	c, err := client.Dial(ctx, address, o)
	s.driver = &socketClient{remote{c}, s, c}
	return connectionError(err)
}

func unbundleSet(bundle []byte) (*mover.Set, error) {
	design, err := defs.Loader{}.UnbundleDesign(bundle)
	if err != nil {
		return nil, err
	}
	return design.Set, nil
}
