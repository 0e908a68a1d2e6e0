package ffi

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/mover"
)

// prediction is the client of either network model.
type prediction = rollback.Prediction

// remote is the part of a driver that reads a client.
type remote struct{ prediction }

func (remote) authority() *mover.Sim { return nil }

func (r remote) steered(id mover.ID) *mover.Component {
	if player := r.Player(); player != nil && player.ID() == id {
		return player
	}
	return nil
}

func (r remote) writeCharacters(a *axes, to []character) int32 {
	out, others := output[character]{items: to}, r.Others()
	if player := r.Player(); player != nil {
		for ; len(others) > 0 && others[0].ID < player.ID(); others = others[1:] {
			out.next().describe(a, &others[0])
		}
		own := out.next()
		own.describe(a, new(otherOf(player, r.Pose())))
		own.flags |= flagPlayer
	}
	for i := range others {
		out.next().describe(a, &others[i])
	}
	return out.count
}

// clientDriver is a driver that is connected to a server.
type clientDriver interface {
	prediction
	joined() bool
	addSet(*mover.Set) error
	send(message []byte, reliable bool) error
}

// maxWaiting is how many bytes of packets, or of messages, may wait to be polled.
const maxWaiting = 16 << 20

var errNotPolled = failure(errorDisconnected, "%d MB of messages or packets have not been polled", maxWaiting>>20)

type packetModel interface {
	prediction
	Receive(now time.Duration, packet []byte)
	Update(now time.Duration) error
	AddSet(*mover.Set) error
}

// packetClient is a client whose caller carries the packets.
type packetClient struct {
	remote
	owner      *sim
	sets       []*mover.Set
	savedMoves bool

	model   packetModel // of this connection. Until it has the server's state, remote reads the one before
	channel *messages.Channel
	packets queue
	now     time.Duration
}

func (c *packetClient) restart() (err error) {
	s := c.owner
	c.packets, s.messages = queue{}, queue{}
	c.channel = messages.New(c.packets.push, messages.Options{OnMessage: s.messages.push})
	if c.savedMoves {
		model, err := savedmoves.NewClient(s.level.NewWorld(), c.packets.push, savedmoves.ClientOptions{Sets: c.sets, OnEvent: s.addEvent})
		c.begin(model)
		return err
	}
	model, err := rollback.NewClient(s.level.NewWorld(), c.packets.push, rollback.ClientOptions{Sets: c.sets, OnEvent: s.addEvent})
	c.begin(model)
	return err
}

func (c *packetClient) begin(model packetModel) {
	if c.model = model; c.prediction == nil {
		c.prediction = model
	}
}

func (c *packetClient) Stats() rollback.ClientStats { return c.model.Stats() }

func (c *packetClient) update(elapsed time.Duration) error {
	if max(c.packets.waiting(), c.owner.messages.waiting()) > maxWaiting {
		return errNotPolled
	}
	c.now += elapsed
	runtime.Gosched() // in wasm, a mesh that is being built has no other time to run
	if err := cmp.Or(c.model.Update(c.now), c.channel.Update(c.now, c.Stats().RoundTrip)); err != nil {
		return kindError{errorDisconnected, err}
	}
	if c.model.Joined() {
		c.model.Player().KeepInputOf(c.Player())
		c.prediction = c.model
	}
	return nil
}

func (c *packetClient) joined() bool { return c.prediction == c.model && c.Joined() }

func (c *packetClient) addSet(set *mover.Set) error {
	if !slices.ContainsFunc(c.sets, func(had *mover.Set) bool { return had.Digest() == set.Digest() }) {
		c.sets = append(slices.Clip(c.sets), set)
	}
	return c.model.AddSet(set)
}

func (c *packetClient) send(message []byte, reliable bool) error {
	if reliable {
		return c.channel.Send(message)
	}
	return c.channel.SendUnreliable(message)
}

func (*packetClient) close() {}

func withDriver[D any](handle int32, what string, work func(*sim, D) (int32, error)) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		if d, ok := s.driver.(D); ok {
			return work(s, d)
		}
		return 0, failure(errorUnsupported, "the sim is not %s", what)
	})
}

const aPacketClient, aClient = "a client on the game's own transport", "a client"

const (
	modelRollback = iota
	modelSavedMoves
)

func checkModel(model int32) error {
	if model != modelRollback && model != modelSavedMoves {
		return fmt.Errorf("%d is not a network model", model)
	}
	return nil
}

// ClientCreate is fw_client_create.
//
//go:wasmexport fw_client_create
func ClientCreate(level, set, convention, model int32) int32 {
	return guard(func() (int32, error) {
		s, err := newSim(level, convention)
		design, badSet := findSet(set)
		if err = cmp.Or(err, badSet, checkModel(model)); err != nil {
			return 0, err
		}
		c := &packetClient{owner: s, sets: []*mover.Set{design.Set}, savedMoves: model == modelSavedMoves}
		s.driver = c
		return newHandle(s, c.restart())
	})
}

// ClientAddSet is fw_client_add_set.
//
//go:wasmexport fw_client_add_set
func ClientAddSet(handle, set int32) int32 {
	return withDriver(handle, aClient, func(_ *sim, c clientDriver) (int32, error) {
		design, err := findSet(set)
		if err != nil {
			return 0, err
		}
		return 0, c.addSet(design.Set)
	})
}

// ClientRestart is fw_client_restart.
//
//go:wasmexport fw_client_restart
func ClientRestart(handle int32) int32 {
	return withDriver(handle, aPacketClient, func(_ *sim, c *packetClient) (int32, error) { return 0, c.restart() })
}

// ReceivePacket is fw_receive_packet.
//
//go:wasmexport fw_receive_packet
func ReceivePacket(handle int32, data unsafe.Pointer, size int32, after float64) int32 {
	return withDriver(handle, aPacketClient, func(s *sim, c *packetClient) (int32, error) {
		packet, badPacket := view[byte](data, size)
		delay, err := durationOf(after)
		switch err = cmp.Or(badPacket, err); {
		case err != nil:
		case !messages.Owns(packet):
			c.model.Receive(c.now+delay, packet)
		case s.messages.waiting() <= maxWaiting:
			c.channel.Receive(c.now+delay, packet)
		}
		return 0, err
	})
}

// PollPacket is fw_poll_packet.
//
//go:wasmexport fw_poll_packet
func PollPacket(handle int32, into unsafe.Pointer, capacity int32) int32 {
	return withDriver(handle, aPacketClient, func(_ *sim, c *packetClient) (int32, error) { return c.packets.poll(into, capacity) })
}

func messageAt(data unsafe.Pointer, size int32) ([]byte, error) {
	if size == 0 {
		return nil, errors.New("the message is empty")
	}
	return view[byte](data, size)
}

// SendMessage is fw_send_message.
//
//go:wasmexport fw_send_message
func SendMessage(handle int32, data unsafe.Pointer, size, reliable int32) int32 {
	return withDriver(handle, aClient, func(_ *sim, c clientDriver) (int32, error) {
		message, err := messageAt(data, size)
		if err != nil {
			return 0, err
		}
		return 0, c.send(message, reliable != 0)
	})
}

// PollMessage is fw_poll_message.
//
//go:wasmexport fw_poll_message
func PollMessage(handle int32, into unsafe.Pointer, capacity int32) int32 {
	return withDriver(handle, aClient, func(s *sim, _ clientDriver) (int32, error) { return s.messages.poll(into, capacity) })
}

type clientStats struct {
	player, joined                                                     int32
	roundTrip, lead, corrections, lateInputs, bytesSent, bytesReceived float64
}

// ClientStatus is fw_client_status.
//
//go:wasmexport fw_client_status
func ClientStatus(handle int32, into unsafe.Pointer) int32 {
	return withDriver(handle, aClient, func(_ *sim, c clientDriver) (int32, error) {
		n := c.Stats()
		out := clientStats{
			0, truth(c.joined()), n.RoundTrip.Seconds(), n.Lead.Seconds(),
			float64(n.Corrections + n.BodyCorrections), float64(n.LateInputs), float64(n.BytesSent), float64(n.BytesReceived),
		}
		if player := c.Player(); player != nil {
			out.player = int32(player.ID())
		}
		return 0, store(into, out)
	})
}
