package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/client"
	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/bots"
	"github.com/footwork-go/footwork/mover"
)

func dial(t *testing.T, url string, options client.Options) *client.Client {
	options.Level, options.Ticket = course.NewWorld(), cmp.Or(options.Ticket, token)
	if options.Sets == nil {
		options.Sets = []*mover.Set{parkour.Set}
	}
	c := must(client.Dial(t.Context(), url, options))
	t.Cleanup(c.Close)
	return c
}

// until updates clients until something holds.
func until(t *testing.T, holds func() bool, clients ...*client.Client) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		for _, c := range clients {
			if err := c.Update(); err != nil {
				t.Fatal(err)
			}
		}
		if time.Now().After(giveUp) {
			t.Fatal("it waited in vain")
		}
	}
}

func wantEnd(t *testing.T, c *client.Client, reason string) {
	t.Helper()
	if until(t, func() bool { return c.Update() != nil }); !strings.Contains(c.Update().Error(), reason) {
		t.Errorf("got %v, want %q", c.Update(), reason)
	}
}

// has returns a test of how many players are connected, and how many are away.
func has(s *Server, connected, away int) func() bool {
	return func() bool {
		count := map[bool]int{}
		s.Do(func() {
			for p := range s.Players() {
				count[p.Connected()]++
			}
		})
		return count[true] == connected && count[false] == away
	}
}

func byTicket(_ context.Context, ticket string) (string, error) {
	if name, ok := strings.CutPrefix(ticket, "ticket-of-"); ok {
		return name, nil
	}
	return "", errors.New("no such ticket")
}

func TestMessagesTravelAndACharacterWaitsOnEachTransportAndModel(t *testing.T) {
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		for model, moves := range map[string]*savedmoves.ServerOptions{"rollback": nil, "saved_moves": {Sets: []*mover.Set{parkour.Set}}} {
			t.Run(fmt.Sprint(kind, "/", model), func(t *testing.T) {
				t.Parallel()
				var left atomic.Int32
				s := listen(course, Options{
					SavedMoves: moves,
					OnConnect:  func(p *Player) { must(0, p.Send([]byte("welcome"))) },
					OnLeave:    func(*Player, error) { left.Add(1) },
					OnMessage: func(p *Player, m []byte) {
						if p.SendUnreliable(m) != nil {
							must(0, p.Send(m))
						}
					},
				})
				run(t, s)
				got, large := map[string]int{}, strings.Repeat("x", messages.MaxReliable)
				c := dial(t, s.URL(), client.Options{Transport: kind, OnMessage: func(m []byte) { got[string(m)]++ }})
				must(0, c.Send([]byte(large)))
				until(t, func() bool { return c.SendUnreliable([]byte("ping")) == nil && got["ping"] > 0 && got[large] == 1 }, c)
				until(t, c.Connected, c)
				id, start := c.Player().ID(), c.Player().Position()
				c.Player().Move([3]float64{0, 1, 0})
				until(t, func() bool { state, _ := c.Confirmed(); return state.Position().Y > start.Y()+50 }, c)

				c.Reconnect()
				if err := c.Send(nil); !errors.Is(err, client.ErrAway) {
					t.Error(err)
				}
				until(t, func() bool { return c.Connected() && got["welcome"] == 2 }, c)
				if c.Player().ID() != id || c.Player().Position().Y() < start.Y()+50 || left.Load() != 0 {
					t.Errorf("it came back as %d at %v", c.Player().ID(), c.Player().Position())
				}
				until(t, func() bool { return c.Player().LastInput().Move.Y == 1 }, c) // it still holds the stick
				c.Close()
				if until(t, has(s, 0, 0)); left.Load() != 1 {
					t.Errorf("it left %d times", left.Load())
				}
			})
		}
	}
}

func TestEachPlayerIsAdmittedByTheirOwnTicket(t *testing.T) {
	t.Parallel()
	var s *Server
	s = listen(course, Options{Transport: transport.Options{Admit: byTicket}, Spawn: func(p *Player) (*mover.Component, error) {
		switch p.Name() {
		case "late":
			return nil, errors.New("the round has begun")
		case "watcher":
			return nil, nil
		}
		return s.match.sim.Join(parkour.Set, s.NextSpawn())
	}})
	run(t, s)
	as := func(name string) *client.Client { return dial(t, s.URL(), client.Options{Ticket: "ticket-of-" + name}) }
	for _, wrong := range []string{"", "forged", token} {
		if _, err := transport.Find(t.Context(), s.URL(), wrong); !errors.Is(err, transport.ErrNotAdmitted) {
			t.Errorf("with %q, got %v", wrong, err)
		}
	}
	wantEnd(t, as("late"), "the round has begun")
	ann, bob, watcher := as("ann"), as("bob"), as("watcher")
	until(t, func() bool { return ann.Connected() && bob.Connected() && len(watcher.Others()) == 2 }, ann, bob, watcher)
	id := ann.Player().ID()
	again := as("ann")
	if until(t, again.Connected, again, bob); again.Player().ID() != id || bob.Player().ID() == id || watcher.Player() != nil {
		t.Errorf("ann was %d, and is %d", id, again.Player().ID())
	}
	wantEnd(t, ann, "connected again from elsewhere")
	s.Do(func() {
		for p := range s.Players() {
			p.Kick("goodbye, " + p.Name())
		}
	})
	wantEnd(t, bob, "goodbye, bob")
	until(t, has(s, 0, 0))
}

func TestAClientThatWasFrozenComesBackWhileItsTicketHolds(t *testing.T) {
	t.Parallel()
	var banned atomic.Bool
	s := listen(course, Options{Match: rollback.ServerOptions{Timeout: 500 * time.Millisecond}, Transport: transport.Options{
		Admit: func(ctx context.Context, ticket string) (string, error) {
			if banned.Load() {
				ticket = ""
			}
			return byTicket(ctx, ticket)
		},
	}})
	run(t, s)
	connections := 0
	c := dial(t, s.URL(), client.Options{Ticket: "ticket-of-ann", OnConnect: func() { connections++ }})
	until(t, c.Connected, c)
	id, before := c.Player().ID(), connections
	until(t, has(s, 0, 1)) // it is not updated, so the server times it out
	if until(t, func() bool { return connections > before }, c); c.Player().ID() != id {
		t.Errorf("character %d came back as %d", id, c.Player().ID())
	}
	banned.Store(true)
	c.Reconnect()
	wantEnd(t, c, "could not connect again")
}

func TestBroadcastRefusesWhatIsTooLargeAndDropsWhoeverIsFarBehind(t *testing.T) {
	t.Parallel()
	s, connections := listen(course, Options{}), 0
	run(t, s)
	c := dial(t, s.URL(), client.Options{OnConnect: func() { connections++ }})
	until(t, c.Connected, c)
	s.Do(func() {
		if err := s.Broadcast(make([]byte, messages.MaxReliable+1)); !errors.Is(err, messages.ErrTooLarge) {
			t.Error(err)
		}
		for range 2 * messages.MaxBacklog / messages.MaxReliable {
			must(0, s.Broadcast(make([]byte, messages.MaxReliable)))
		}
	})
	until(t, func() bool { return connections == 2 }, c)
}

func TestAPlayerWhoIsAwayKeepsASeatUntilTheWindowCloses(t *testing.T) {
	t.Parallel()
	s := listen(course, Options{Transport: transport.Options{MaxClients: 1}})
	run(t, s)
	c := dial(t, s.URL(), client.Options{})
	until(t, c.Connected, c)
	id := c.Player().ID()
	c.Reconnect() // with no Update, its new connection never asks to join
	until(t, has(s, 0, 1))
	c.Close()
	var other *client.Client
	until(t, func() bool {
		other, _ = client.Dial(t.Context(), s.URL(), client.Options{Level: course.NewWorld(), Sets: []*mover.Set{parkour.Set}, Ticket: token})
		return other != nil
	})
	wantEnd(t, other, "the server is full")
	s.Do(func() { s.match.removePlayers(time.Now().Add(time.Minute)) })
	until(t, func() (gone bool) { s.Do(func() { gone = s.match.sim.Character(id) == nil }); return gone })
}

func TestAClientThatCannotPlayOrSendsTooMuchIsToldAndStaysOut(t *testing.T) {
	t.Parallel()
	s := listen(course, Options{MessageRate: 1})
	stop := run(t, s)
	wantEnd(t, dial(t, s.URL(), client.Options{Sets: []*mover.Set{must(defs.LoadSet("cmc"))}}), `lacks the server's set "parkour"`)
	talker, last := dial(t, s.URL(), client.Options{}), dial(t, s.URL(), client.Options{})
	for range 100 {
		must(0, talker.Send(nil))
	}
	wantEnd(t, talker, "too fast")
	until(t, last.Connected, last)
	stop()
	if wantEnd(t, last, "the server is stopping"); s.Do(func() {}) {
		t.Error("Do ran after the match")
	}
}

func TestAClientHearsNoMessageBeforeOnConnectNorAfterClose(t *testing.T) {
	t.Parallel()
	s := listen(course, Options{OnConnect: func(p *Player) {
		must(0, errors.Join(p.Send([]byte("score")), p.Send([]byte("round"))))
	}})
	run(t, s)
	var c *client.Client
	var heard []string
	c = dial(t, s.URL(), client.Options{
		OnConnect: func() { heard = append(heard, "connected") },
		OnMessage: func(m []byte) {
			if heard = append(heard, string(m)); len(heard) > 3 {
				c.Close()
			}
		},
	})
	until(t, func() bool { return len(heard) >= 3 }, c)
	c.Reconnect()
	until(t, func() bool { return c.Update() != nil })
	if want := []string{"connected", "score", "round", "connected", "score"}; !slices.Equal(heard, want) {
		t.Errorf("got %q, want %q", heard, want)
	}
}

func TestASpectatorConnectsWithSavedMoves(t *testing.T) {
	t.Parallel()
	s := listen(course, Options{
		SavedMoves: &savedmoves.ServerOptions{Sets: []*mover.Set{parkour.Set}},
		Spawn:      func(*Player) (*mover.Component, error) { return nil, nil },
	})
	run(t, s)
	c := dial(t, s.URL(), client.Options{})
	until(t, c.Connected, c)
}

func TestBotsTakeAGamesMessages(t *testing.T) {
	t.Parallel()
	s := listen(course, Options{})
	run(t, s)
	ctx, stop := context.WithCancel(t.Context())
	playing := must((&bots.Job{Address: s.URL(), Token: token, Count: 1, Transport: "websocket"}).Start(ctx, defs.Loader{}))
	defer playing.Wait()
	defer stop()
	left := messages.MaxBacklog/messages.MaxReliable + 4 // more than can wait, or be on its way
	until(t, func() bool {
		s.Do(func() {
			for p := range s.Players() {
				if p.Send(make([]byte, messages.MaxReliable)) == nil {
					left--
				}
			}
		})
		return left == 0
	})
}

func TestASetThatIsAddedWhileAClientJoinsIsFetched(t *testing.T) {
	t.Parallel()
	s, added := listen(course, Options{}), must(defs.Loader{}.LoadDesign("cmc"))
	run(t, s)
	load := func(file []byte) (*mover.Set, error) { return must(defs.Loader{}.UnbundleDesign(file)).Set, nil }
	c := dial(t, s.URL(), client.Options{LoadSet: load}) // it asks to join in its first Update
	s.Do(func() { must(0, s.AddSet(added.Set, added.Bundle())) })
	until(t, c.Connected, c)
	wantEnd(t, dial(t, s.URL(), client.Options{LoadSet: load, Sets: []*mover.Set{added.Set}}), `lacks the server's set "parkour"`)
}

func TestASetThatIsAddedReachesClientsAndASwapToItIsScheduled(t *testing.T) {
	t.Parallel()
	s, added := listen(course, Options{}), must(defs.Loader{}.LoadDesign("cmc"))
	run(t, s)
	connections := 0
	fetching := client.Options{LoadSet: func(file []byte) (*mover.Set, error) { return must(defs.Loader{}.UnbundleDesign(file)).Set, nil }}
	clients := []*client.Client{dial(t, s.URL(), fetching), dial(t, s.URL(), client.Options{OnConnect: func() { connections++ }})}
	all := func(holds func(*client.Client) bool) func() bool {
		return func() bool {
			return !slices.ContainsFunc(clients, func(c *client.Client) bool { return !c.Connected() || !holds(c) })
		}
	}
	until(t, all((*client.Client).Connected), clients...)
	id := clients[0].Player().ID()
	must(0, clients[1].AddSet(added.Set))
	s.Do(func() {
		must(0, s.AddSet(added.Set, added.Bundle()))
		must(0, s.Rollback().Schedule(s.Rollback().Horizon(), func() {
			for p := range s.Players() {
				p.Character().SwapSet(added.Set)
			}
		}))
	})
	until(t, all(func(c *client.Client) bool { return c.Player().Set().Name() == "cmc" }), clients...)
	late := dial(t, s.URL(), fetching)
	if until(t, late.Connected, late); clients[0].Player().ID() != id || connections != 1 {
		t.Errorf("character %d is now %d, and the client that had the set connected %d times", id, clients[0].Player().ID(), connections)
	}
}

func TestWithSavedMovesAClientFetchesASetThatIsAdded(t *testing.T) {
	t.Parallel()
	s, added := listen(course, Options{SavedMoves: &savedmoves.ServerOptions{Sets: []*mover.Set{parkour.Set}}}), must(defs.Loader{}.LoadDesign("cmc"))
	run(t, s)
	c := dial(t, s.URL(), client.Options{LoadSet: func(file []byte) (*mover.Set, error) { return must(defs.Loader{}.UnbundleDesign(file)).Set, nil }})
	until(t, func() bool { return c.Player() != nil }, c)
	id := c.Player().ID()
	s.Do(func() {
		must(0, s.AddSet(added.Set, added.Bundle()))
		s.match.sim.Character(id).SwapSet(added.Set)
	})
	until(t, func() bool { return c.Player() != nil && c.Player().ID() == id && c.Player().Set().Name() == "cmc" }, c)
}

func TestTheSocketTellsARefusalFromATimeout(t *testing.T) {
	t.Parallel()
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		connect := func(options Options) *transport.Conn {
			s := listen(course, options)
			run(t, s)
			return must(must(transport.Find(t.Context(), s.URL(), token)).Dial(t.Context(), kind))
		}
		silent := connect(Options{Match: rollback.ServerOptions{Timeout: time.Millisecond}})
		if <-silent.Done(); errors.Is(silent.Err(), transport.ErrClosedForGood) || len(silent.Poll(nil)) > 0 {
			t.Errorf("%s: a client that was slow to join got a packet, or %v", kind, silent.Err())
		}
		conn, start := connect(Options{}), time.Now()
		other := must(savedmoves.NewClient(course.NewWorld(), conn.Send, savedmoves.ClientOptions{Sets: []*mover.Set{parkour.Set}}))
		if until(t, func() bool { return other.Update(time.Since(start)) != nil || conn.Err() != nil }); !errors.Is(conn.Err(), savedmoves.ErrRefused) {
			t.Errorf("%s: a client of the other model got %v", kind, conn.Err())
		}
	}
}
