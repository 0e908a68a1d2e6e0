// Package playground lets a designer play a movement set in a browser.
//
// Start with [Open]. This process simulates and the page only draws, so whatever
// works in a game works here, plugins included. One goroutine owns the session:
// it takes the page's orders and the files' changes between ticks.
package playground

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/footwork-go/footwork/defs"
)

// Options say what to play.
type Options struct {
	Loader defs.Loader
	// Set, Versus and Level are built-in names or paths. Versus is the ghost's set.
	Set, Versus, Level string
	// Port is on the loopback interface. Zero takes a free one.
	Port int
	// SaveDir is where scenarios are written.
	SaveDir string
}

// Playground is a loaded session with an address.
type Playground struct {
	listener net.Listener
	watcher  *watcher
	session  *session
}

// Open loads the files and takes a port. [Playground.Run] gives both back.
func Open(options Options) (*Playground, error) {
	watcher, err := watch(options)
	if err != nil {
		return nil, err
	}
	session, err := newSession(options, watcher.good)
	if err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("port %d cannot be used (%w); choose another with --port", options.Port, err), watcher.Close())
	}
	return &Playground{listener, watcher, session}, nil
}

// URL returns the page's address.
func (p *Playground) URL() string { return "http://" + p.listener.Addr().String() + "/" }

// Run serves the page until the context ends.
func (p *Playground) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler:           handler(p.session),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	changes := make(chan content)
	var running sync.WaitGroup
	running.Go(func() { p.watcher.run(ctx, changes) })
	running.Go(func() { p.session.run(ctx, changes) })
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports what matters
	err := server.Serve(p.listener)
	stop()
	running.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, p.watcher.Close())
}
