package main

import (
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/transport"
)

func start(t testing.TB) *game {
	g, stopped := must(host("127.0.0.1:0", "Ann", "Bob")), make(chan error)
	ctx, stop := context.WithCancel(context.Background())
	go func() { stopped <- g.Run(ctx) }()
	t.Cleanup(func() { stop(); check(<-stopped) })
	return g
}

// relay passes TCP connections on to a game, until the function returned cuts those that are open.
func relay(t *testing.T, g *game) (address string, cut func()) {
	listener, open := must(net.Listen("tcp", "127.0.0.1:0")), make(chan net.Conn, 100)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far := must(net.Dial("tcp", strings.TrimPrefix(g.URL(), "http://")))
			open <- near
			go func() { _, _ = io.Copy(far, near); far.Close() }()
			go func() { _, _ = io.Copy(near, far); near.Close() }()
		}
	}()
	return listener.Addr().String(), func() {
		for range len(open) {
			(<-open).Close()
		}
	}
}

func TestAPlayerScoresDropsAndComesBackToTheSameCharacter(t *testing.T) {
	g, connections := start(t), 0
	address, cut := relay(t, g)
	ann := must(join(t.Context(), address, client.Options{Ticket: g.tickets["Ann"], Transport: transport.WebSocket, OnConnect: func() { connections++ }}))
	bob := must(join(t.Context(), g.URL(), client.Options{Ticket: g.tickets["Bob"], Transport: transport.WebTransport}))
	defer func() { ann.Close(); bob.Close() }()
	until := func(what string, firing bool, holds func() bool) {
		t.Helper()
		for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
			check(ann.frame(mgl64.Vec3{}, firing))
			if check(bob.frame(mgl64.Vec3{}, false)); time.Now().After(giveUp) {
				t.Fatalf("it waited in vain for %s:\n%s", what, strings.Join(ann.draw(), "\n"))
			}
		}
	}
	until("both to join", false, func() bool { return ann.Connected() && bob.Connected() })
	annID, bobID := ann.Player().ID(), bob.Player().ID()
	g.Do(func() {
		g.sim.Character(annID).Teleport(mgl64.Vec3{700, 600, 90})
		g.sim.Character(bobID).Teleport(mgl64.Vec3{1100, 600, 90})
	})
	hasScored := func(p *player) bool { return slices.Contains(p.scores, score{annID, "Ann", 1}) }
	until("Ann to see Bob at the edge", false, func() bool { return len(ann.Others()) == 1 && ann.Others()[0].Pose.Position.X() > 1090 })
	until("a tracer", true, func() bool { return len(ann.shots)+len(bob.shots) > 0 })
	until("Bob to fall", true, func() bool { return bob.Player().Position().Z() < 0 || hasScored(ann) }) // a long frame may hide the fall
	until("the score and the respawn", false, func() bool { return hasScored(ann) && hasScored(bob) && bob.Player().Position().Z() > 0 })

	ann.scores = nil
	cut()
	until("Ann to come back", false, func() bool { return connections == 2 && hasScored(ann) })
	if at := ann.Player().Position(); ann.Player().ID() != annID || at.Vec2().Sub(mgl64.Vec2{700, 600}).Len() > 1 {
		t.Errorf("Ann was character %d, and is %d at %v", annID, ann.Player().ID(), at)
	}

	// Bob's game hangs, and he starts another.
	defer bob.Close()
	bob = must(join(t.Context(), g.URL(), client.Options{Ticket: g.tickets["Bob"], Transport: transport.WebTransport}))
	check(bob.Send(message{Chat: "back\x1b[2J"}.encode()))
	until("Bob to come back", false, func() bool { return bob.Connected() && ann.chat == "Bob: back[2J" })
	if picture := strings.Join(ann.draw(), "\n"); bob.Player().ID() != bobID || strings.Count(picture, "@") != 1 || !strings.Contains(picture, "Ann 1") {
		t.Errorf("Bob was character %d, and is %d:\n%s", bobID, bob.Player().ID(), picture)
	}
	if _, err := join(t.Context(), g.URL(), client.Options{Ticket: "forged"}); err == nil {
		t.Error("a forged ticket was taken")
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(message{Scores: []score{{1, "\x1b", 2}, {2, "", 0}}}.encode())
	f.Add(message{Shot: &shot{mgl64.Vec3{-1e308, 1e308, 0}, mgl64.Vec3{1e308, -1e308, 0}}}.encode())
	f.Add(message{Chat: strings.Repeat("é\n", 50)}.encode())
	prediction := must(rollback.NewClient(level.NewWorld(), func([]byte) {}, rollback.ClientOptions{Sets: sets}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := decode(data); err == nil {
			must(decode(m.encode()))
		}
		p := &player{Client: &client.Client{Prediction: prediction}, shots: map[shot]time.Time{}}
		p.onMessage(data)
		if text := strings.Join(p.draw(), "") + string(p.initial(1)); strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("it draws %q", text)
		}
	})
}
