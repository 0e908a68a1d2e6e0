// Package playground lets a designer play a movement set in a browser.
//
// Start with [Open]. This process simulates and the page only draws, so whatever
// works in a game works here, plugins included. One goroutine owns the session:
// it takes the page's commands and the files' changes between ticks.
package playground

import (
	"cmp"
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
	// The others, if empty, are parkour and course.
	Set, Versus, Level string
	// Connect is the address of a server to join, which gives the set and the level.
	Connect, Token string
	// Port is on the loopback interface. Zero takes a free one.
	Port int
	// SaveDir is where scenarios are written.
	SaveDir string
}

// Playground is a loaded session with an address.
type Playground struct {
	listener net.Listener
	watcher  *watcher
	remote   *remote
	session  *session
}

// Open loads the files, joins the server if there is one, and takes a port.
// [Playground.Run] gives them back.
func Open(ctx context.Context, options Options) (*Playground, error) {
	if options.Connect != "" && options.Set+options.Level != "" {
		return nil, errors.New("with --connect, the set and the level are the server's; leave them out")
	}
	options.Set, options.Level = cmp.Or(options.Set, "parkour"), cmp.Or(options.Level, "course")
	watcher, err := watch(options)
	if err != nil {
		return nil, err
	}
	p := &Playground{watcher: watcher}
	if err := p.open(ctx, options); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *Playground) open(ctx context.Context, options Options) (err error) {
	if options.Connect != "" {
		if p.remote, err = join(ctx, options, &p.watcher.loaded); err != nil {
			return err
		}
	}
	if p.session, err = newSession(options, p.watcher.loaded, p.remote); err != nil {
		return err
	}
	if p.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port))); err != nil {
		return fmt.Errorf("port %d cannot be used (%w); choose another with --port", options.Port, err)
	}
	return nil
}

func (p *Playground) close() error {
	p.remote.leave()
	return p.watcher.Close()
}

// URL returns the page's address.
func (p *Playground) URL() string { return "http://" + p.listener.Addr().String() + "/" }

// Run serves the page until the context ends, or the connection to a server does.
func (p *Playground) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler:           handler(p.session),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	changes := make(chan assets)
	var running sync.WaitGroup
	running.Go(func() { p.watcher.run(ctx, changes) })
	var sessionErr error
	running.Go(func() {
		defer stop()
		sessionErr = p.session.run(ctx, changes)
	})
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports what matters
	err := server.Serve(p.listener)
	stop()
	running.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, sessionErr, p.close())
}
