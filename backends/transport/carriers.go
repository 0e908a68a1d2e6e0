package transport

import (
	"context"
	"errors"
	"strings"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/internal/output"
)

// socket carries a packet in each binary message of a WebSocket.
type socket struct {
	conn   *websocket.Conn
	alive  context.Context // ending it frees a read or a write, even during the closing handshake
	cancel context.CancelFunc
}

func newSocket(conn *websocket.Conn) socket {
	conn.SetReadLimit(rollback.MaxPacket)
	alive, cancel := context.WithCancel(context.Background())
	return socket{conn, alive, cancel}
}

func (s socket) read() ([]byte, error) {
	_, data, err := s.conn.Read(s.alive)
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return nil, closedBecause(closed.Reason)
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return nil, ErrTooLarge
	}
	return data, err
}

func (s socket) write(packet []byte) error {
	return s.conn.Write(s.alive, websocket.MessageBinary, packet)
}

func (s socket) part(reason string) {
	const longest = 123 // bytes, in a close frame
	_ = s.conn.Close(websocket.StatusNormalClosure, shorten(reason, longest))
}

func (s socket) abort() {
	s.cancel()
	_ = s.conn.CloseNow()
}

// datagrams carries a packet in each datagram of a session that has a QUIC connection to itself.
type datagrams struct {
	session *webtransport.Session
	conn    *quic.Conn
}

func (d datagrams) read() ([]byte, error) {
	data, err := d.session.ReceiveDatagram(d.session.Context())
	if err != nil {
		return nil, d.explain(err)
	}
	if len(data) > rollback.MaxPacket {
		return nil, ErrTooLarge
	}
	return data, nil
}

// explain finds the other end's reason, which only a session's streams report.
func (d datagrams) explain(err error) error {
	ctx, cancel := context.WithTimeout(context.Background(), closeGrace)
	defer cancel()
	_, why := d.session.AcceptUniStream(ctx)
	if closed, ok := errors.AsType[*webtransport.SessionError](why); ok {
		return closedBecause(closed.Message)
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](context.Cause(d.conn.Context())); ok {
		return closedBecause(closed.ErrorMessage)
	}
	return err
}

func (d datagrams) write(packet []byte) error { return d.session.SendDatagram(packet) }

func (d datagrams) part(reason string) {
	_ = d.session.CloseWithError(0, shorten(reason, longestText))
	<-d.conn.Context().Done()
}

func (d datagrams) abort() { hangUp(d.conn) }

func hangUp(conn *quic.Conn) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}

// longestText is how much of what the other end says is kept, in bytes.
const longestText = 300

func shorten(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

// printable makes what the other end says safe for a terminal or a log.
func printable(text string) string {
	return strings.TrimSpace(output.Plain(shorten(text, longestText)))
}
