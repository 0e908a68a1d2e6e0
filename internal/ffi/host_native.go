//go:build !wasm

package ffi

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/standalone"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// host serves a match. It ticks only within an update, so the game's physics is asked on the game's own thread.
type host struct {
	local
	server  *server.Server
	offered []uint64 // the digests of the sets that clients can fetch

	numbers map[*server.Player]int32
	players map[int32]*server.Player
	newest  int32

	events []hostEvent
	bytes  queue // of the events that have any
}

type hostEvent struct{ kind, player, character, size int32 }

const (
	playerJoined = iota
	playerReturned
	playerLeft
	playerMessage
)

func (h *host) update(time.Duration) error { return connectionError(h.server.Update()) }

func (h *host) close() { h.server.Close() }

func (h *host) offer(design *defs.Design) error {
	if slices.Contains(h.offered, design.Set.Digest()) {
		return nil
	}
	err := h.server.AddSet(design.Set, design.Bundle())
	if err == nil {
		h.offered = append(h.offered, design.Set.Digest())
	}
	return err
}

func (h *host) addEvent(kind int32, p *server.Player, data []byte) {
	if kind != playerLeft && h.bytes.waiting()+len(h.events)*int(unsafe.Sizeof(hostEvent{})) > maxWaiting {
		if p.Kick("the host is not reading its messages"); kind == playerMessage {
			return
		}
	}
	e := hostEvent{kind: kind, player: h.numbers[p], size: int32(len(data))}
	if c := p.Character(); c != nil {
		e.character = int32(c.ID())
	}
	h.events = append(h.events, e)
	h.bytes.push(data)
}

func (h *host) onConnect(p *server.Player) {
	if h.numbers[p] != 0 {
		h.addEvent(playerReturned, p, nil)
		return
	}
	h.newest++
	h.numbers[p], h.players[h.newest] = h.newest, p
	h.addEvent(playerJoined, p, nil)
}

func (h *host) onLeave(p *server.Player, why error) {
	reason := fmt.Append(nil, why)
	h.addEvent(playerLeft, p, reason[:min(len(reason), messages.MaxReliable)])
	delete(h.players, h.numbers[p])
	delete(h.numbers, p)
}

type hostOptions struct {
	token, certificate, key, origins          unsafe.Pointer
	behindProxy, model, maxPlayers, maxInView int32
	tickRate, snapshotRate, reconnectWindow   float64
}

const maxPlayers = 10_000

func (o *hostOptions) transport() (transport.Options, error) {
	token, badToken := ownTextAt(o.token)
	chain, badChain := textAt(o.certificate)
	key, badKey := textAt(o.key)
	origins, err := ownTextAt(o.origins)
	t := transport.Options{Token: token, Origins: strings.Fields(origins), BehindProxy: o.behindProxy != 0, MaxClients: int(o.maxPlayers)}
	if o.maxPlayers < 0 || o.maxPlayers > maxPlayers {
		return t, fmt.Errorf("max_players is %d; it must be from 1 to %d", o.maxPlayers, maxPlayers)
	}
	if err = cmp.Or(badToken, badChain, badKey, err); err != nil || chain+key == "" {
		return t, err
	}
	pair, err := tls.X509KeyPair([]byte(chain), []byte(key))
	if err != nil {
		return t, fmt.Errorf("the certificate and its key, which are texts in PEM: %w", err)
	}
	t.Certificate = &pair
	return t, nil
}

func (o *hostOptions) convert(l level, design *defs.Design, afterTick func(*mover.Frame)) (to server.Options, err error) {
	sets, inView := []*mover.Set{design.Set}, int(o.maxInView)
	to.Match = rollback.ServerOptions{Sets: sets, Level: l.Name, TickRate: o.tickRate, SnapshotRate: o.snapshotRate, MaxInView: inView, AfterTick: afterTick}
	if o.model == modelSavedMoves {
		to.SavedMoves = &savedmoves.ServerOptions{Sets: sets, Level: l.Name, TickRate: o.tickRate, SnapshotRate: o.snapshotRate, MaxInView: inView, AfterTick: afterTick}
	}
	window, badWindow := durationOf(max(o.reconnectWindow, 0))
	if to.Spawns, to.ReconnectWindow = []mover.Spawn{l.Spawn()}, window; o.reconnectWindow < 0 {
		to.ReconnectWindow = -1
	}
	to.Transport, err = o.transport()
	to.Transport.Files = transport.Files{Set: design.Bundle(), Level: l.Bundle()}
	return to, cmp.Or(err, badWindow, checkModel(o.model))
}

// Host is fw_host.
func Host(address unsafe.Pointer, level, set, convention int32, options unsafe.Pointer) int32 {
	return guard(func() (int32, error) {
		where, badAddress := addressAt(address)
		design, badSet := findSet(set)
		s, err := newSim(level, convention)
		if err = cmp.Or(badAddress, err, badSet); err != nil {
			return 0, err
		}
		own := mover.NewSim(s.level.NewWorld(), mover.Options{})
		o, err := cmp.Or((*hostOptions)(options), &hostOptions{}).convert(s.level, design, func(*mover.Frame) { s.addEventsOf(own) })
		if err != nil {
			return 0, err
		}
		h := &host{
			local: local{standalone.New(own, standalone.Options{}), own}, offered: []uint64{design.Set.Digest()},
			numbers: map[*server.Player]int32{}, players: map[int32]*server.Player{},
		}
		s.driver, o.Transport.Address, o.OnConnect, o.OnLeave = h, where, h.onConnect, h.onLeave
		o.OnMessage = func(p *server.Player, message []byte) { h.addEvent(playerMessage, p, message) }
		h.server, err = server.Listen(own, o)
		return newHandle(s, err)
	})
}

const aHost = "a host"

// HostURL is fw_host_url.
func HostURL(handle int32, text unsafe.Pointer, capacity int32) int32 {
	return withDriver(handle, aHost, func(_ *sim, h *host) (int32, error) { return writeText(h.server.URL(), text, capacity) })
}

// PollHost is fw_poll_host.
func PollHost(handle int32, event, into unsafe.Pointer, capacity int32) int32 {
	return withDriver(handle, aHost, func(_ *sim, h *host) (int32, error) {
		if _, err := view[byte](into, capacity); err != nil || len(h.events) == 0 {
			return 0, err
		}
		e := h.events[0]
		switch err := store(event, e); {
		case err != nil:
			return 0, err
		case e.size > capacity:
			return 0, fmt.Errorf("the event has %d bytes, and the buffer has room for %d", e.size, capacity)
		case e.size > 0:
			_, _ = h.bytes.poll(into, capacity) // the buffer has been checked
		}
		h.events = h.events[1:]
		return 1, nil
	})
}

func (h *host) player(number int32) (*server.Player, error) {
	if p := h.players[number]; p != nil {
		return p, nil
	}
	return nil, failure(errorHandle, "there is no player %d", number)
}

// SendTo is fw_send_to.
func SendTo(handle, player int32, data unsafe.Pointer, size, reliable int32) int32 {
	return withDriver(handle, aHost, func(_ *sim, h *host) (int32, error) {
		message, err := messageAt(data, size)
		if err != nil {
			return 0, err
		}
		if player == 0 {
			return 0, h.broadcast(message, reliable != 0)
		}
		p, err := h.player(player)
		if err != nil {
			return 0, err
		}
		return 0, sendOn(p, message, reliable != 0)
	})
}

func (h *host) broadcast(message []byte, reliable bool) error {
	if reliable {
		return h.server.Broadcast(message)
	}
	for p := range h.server.Players() {
		if err := p.SendUnreliable(message); len(message) > messages.MaxUnreliable && errors.Is(err, messages.ErrTooLarge) {
			return err
		}
	}
	return nil
}

// Control is fw_control.
func Control(handle, player, id int32) int32 {
	return withDriver(handle, aHost, func(s *sim, h *host) (int32, error) {
		var c *mover.Component
		p, err := h.player(player)
		if err == nil && id != 0 {
			c, err = s.character(id)
		}
		if err == nil {
			p.Control(c)
		}
		return 0, err
	})
}

// Kick is fw_kick.
func Kick(handle, player int32, reason unsafe.Pointer) int32 {
	return withDriver(handle, aHost, func(_ *sim, h *host) (int32, error) {
		p, badPlayer := h.player(player)
		text, err := ownTextAt(reason)
		if err = cmp.Or(badPlayer, err); err == nil {
			p.Kick(cmp.Or(text, "the host has turned the player out"))
		}
		return 0, err
	})
}
