package client

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var course, cmc = must(defs.LoadLevel("course")), must(defs.LoadSet("cmc"))

// scene is a client that has not joined, and a server's end that the test plays by hand.
type scene struct {
	*testing.T
	listener *transport.Listener
	server   *transport.Conn
	client   *Client
	refused  error // of the network model
}

func onEach(t *testing.T, test func(scene)) {
	for _, kind := range []transport.Kind{transport.WebTransport, transport.WebSocket} {
		for savedMoves, refused := range map[bool]error{false: rollback.ErrRefused, true: savedmoves.ErrRefused} {
			t.Run(fmt.Sprint(kind, "/", savedMoves), func(t *testing.T) {
				l := must(transport.Listen(transport.Options{Address: "127.0.0.1:0", SavedMoves: savedMoves}))
				defer l.Close()
				load := func([]byte) (*mover.Set, error) { return cmc, nil }
				c := must(Dial(t.Context(), l.URL(), Options{Level: course.NewWorld(), Sets: []*mover.Set{cmc}, LoadSet: load, Transport: kind}))
				defer c.Close()
				test(scene{t, l, <-l.Accepted(), c, refused})
			})
		}
	}
}

// end updates the client until the match is over for it.
func (s scene) end(meanwhile func()) error {
	for ; s.client.Update() == nil; time.Sleep(time.Millisecond) {
		if meanwhile(); len(s.listener.Accepted()) > 0 {
			s.Fatal("the client has connected again")
		}
	}
	return s.client.Update()
}

func (s scene) wantRefusal(meanwhile func()) {
	if err := s.end(meanwhile); !errors.Is(err, s.refused) || err.Error() != s.refused.Error()+": no such level" {
		s.Errorf("got %v", err)
	}
}

func TestARefusalIsTheSameFromItsPacketAndFromItsClose(t *testing.T) {
	onEach(t, func(s scene) {
		s.wantRefusal(func() { (&netcode.PacketWriter{Send: s.server.Send}).Disconnect("no such level") })
	})
	onEach(t, func(s scene) {
		s.server.Refuse(s.refused.Error() + ": no such level")
		s.wantRefusal(func() {})
	})
}

func TestARefusalStandsWhenTheServerHasGone(t *testing.T) {
	onEach(t, func(s scene) {
		s.server.Refuse(s.refused.Error() + ": no such level")
		<-s.client.link.conn.Done()
		s.listener.Close()
		s.wantRefusal(func() {})
	})
}

func TestAClientThatIsTurnedOutBeforeItHasJoinedStaysOut(t *testing.T) {
	onEach(t, func(s scene) {
		s.listener.AddSet([]byte("a set that would bring a refused client back"))
		s.server.CloseForGood("time is up")
		if err := s.end(func() {}); !errors.Is(err, transport.ErrClosedForGood) || isMismatch(err) || !strings.HasSuffix(err.Error(), "time is up") {
			s.Errorf("got %v", err)
		}
	})
}
