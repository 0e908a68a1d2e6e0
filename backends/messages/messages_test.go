package messages

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/internal/netcode"
)

const frame, roundTrip = time.Second / 60, 150 * time.Millisecond

// link joins two channels. Its packets are lost, repeated and reordered.
type link struct {
	from, to *Channel
	got      [][]byte
	now      time.Duration
	flying   map[time.Duration][]func()
}

func newLink(t *testing.T, loss float64, maxRate int) *link {
	l, random := &link{flying: map[time.Duration][]func(){}}, rand.New(rand.NewPCG(1, 2))
	towards := func(end **Channel) func([]byte) {
		return func(packet []byte) {
			if packet = slices.Clone(packet); len(packet) > netcode.MaxPacket || !Owns(packet) {
				t.Fatalf("it sent %x", packet)
			}
			for again := random.Float64() >= loss; again; again = random.Float64() < loss {
				due := l.now + time.Duration(3+random.IntN(4))*frame
				l.flying[due] = append(l.flying[due], func() { (*end).Receive(l.now, packet) })
			}
		}
	}
	l.from = New(towards(&l.to), Options{})
	l.to = New(towards(&l.from), Options{MaxRate: maxRate, OnMessage: func(m []byte) { l.got = append(l.got, slices.Clone(m)) }})
	return l
}

func (l *link) run(span time.Duration) (err error) {
	for end := l.now + span; l.now < end && err == nil; l.now += frame {
		for _, arrive := range l.flying[l.now] {
			arrive()
		}
		err = errors.Join(l.from.Update(l.now, roundTrip), l.to.Update(l.now, roundTrip))
	}
	return err
}

func TestReliableMessagesArriveOnceAndInOrderOverABadLink(t *testing.T) {
	l, random := newLink(t, 0.3, 100), rand.NewChaCha8([32]byte{})
	var sent [][]byte
	for i := range 100 {
		message := make([]byte, []int{0, 1, 30, 1023, 1024, 5000, MaxReliable}[i%7])
		_, _ = random.Read(message)
		if err := errors.Join(l.from.Send(message), l.run(3*frame)); err != nil {
			t.Fatal(err)
		}
		sent = append(sent, message)
	}
	if err := l.run(10 * time.Second); err != nil || !slices.EqualFunc(l.got, sent, bytes.Equal) {
		t.Fatalf("%d of %d arrived: %v", len(l.got), len(sent), err)
	}
	before := l.from.BytesSent() + l.to.BytesSent()
	if err := l.run(time.Second); err != nil || l.from.BytesSent()+l.to.BytesSent() != before {
		t.Errorf("an idle channel goes on sending (%v)", err)
	}
}

func TestAnUnreliableMessageIsSentOnceAndWaitsForNoOther(t *testing.T) {
	l, message := newLink(t, 0, 0), bytes.Repeat([]byte{7}, MaxUnreliable)
	err := errors.Join(l.from.Send(make([]byte, MaxReliable)), l.from.SendUnreliable(message), l.run(time.Second))
	if err != nil || len(l.got) != 2 || !bytes.Equal(l.got[0], message) {
		t.Errorf("%d arrived: %v", len(l.got), err)
	}
}

func TestLimitsAreHeldAtBothEnds(t *testing.T) {
	want := func(got, want error) {
		if t.Helper(); !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	l := newLink(t, 0, 0)
	want(l.from.Send(make([]byte, MaxReliable+1)), ErrTooLarge)
	want(l.from.SendUnreliable(make([]byte, MaxUnreliable+1)), ErrTooLarge)
	for range MaxBacklog/MaxReliable - 1 {
		want(l.from.Send(make([]byte, MaxReliable)), nil)
	}
	want(l.from.Send(make([]byte, MaxReliable)), ErrBacklog)
	want(l.run(3*time.Second), nil)
	want(l.from.Send(make([]byte, MaxReliable)), nil)

	l = newLink(t, 0, 0)
	l.from.sender.Write(make([]byte, 100*MaxReliable), false)
	want(l.run(time.Second), ErrTooLarge)

	l = newLink(t, 0, 10)
	for range 101 {
		want(l.from.Send(nil), nil)
	}
	if want(l.run(time.Second), ErrTooFast); len(l.got) != 100 {
		t.Errorf("%d were delivered", len(l.got))
	}
}

func FuzzPackets(f *testing.F) {
	var packets [][]byte
	c := New(func(p []byte) { packets = append(packets, slices.Clone(p)) }, Options{})
	c.owesAck, c.receiver.Ack.Later[0] = true, 6
	if err := errors.Join(c.Send(make([]byte, 1500)), c.SendUnreliable([]byte("hi")), c.Update(0, 0)); err != nil {
		f.Fatal(err)
	}
	f.Add(packets[0], packets[1])
	f.Add([]byte{0x80, 11, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1}, []byte{0x81, 1, 255})
	f.Fuzz(func(t *testing.T, first, second []byte) {
		delivered := 0
		c := New(func(p []byte) {
			if len(p) > netcode.MaxPacket {
				t.Errorf("it sent %d bytes", len(p))
			}
		}, Options{OnMessage: func(m []byte) { delivered += len(m) }})
		for i, packet := range [][]byte{first, second} {
			_, _ = c.Send(make([]byte, 3000)), c.Update(time.Duration(i)*time.Second, 0)
			c.Receive(time.Duration(i)*time.Second, packet)
		}
		if _ = c.Update(time.Minute, 0); delivered > len(first)+len(second) {
			t.Errorf("%d bytes were delivered", delivered)
		}
	})
}
