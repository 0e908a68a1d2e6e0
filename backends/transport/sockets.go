package transport

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"strings"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/quic-go/quicvarint"
	"github.com/quic-go/webtransport-go"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/internal/textfmt"
)

// webSocket carries a packet in each binary message of a WebSocket.
type webSocket struct {
	conn   *websocket.Conn
	alive  context.Context // ending it frees a read or a write, even during the closing handshake
	cancel context.CancelFunc
}

func newWebSocket(conn *websocket.Conn) webSocket {
	conn.SetReadLimit(rollback.MaxPacket)
	alive, cancel := context.WithCancel(context.Background())
	return webSocket{conn, alive, cancel}
}

func (s webSocket) read() ([]byte, error) {
	_, data, err := s.conn.Read(s.alive)
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return nil, closure{int(closed.Code), closed.Reason}.err()
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return nil, ErrTooLarge
	}
	return data, err
}

func (s webSocket) write(packet []byte) error {
	return s.conn.Write(s.alive, websocket.MessageBinary, packet)
}

func (s webSocket) closeGracefully(why closure) {
	const longest = 123 // bytes, in a close frame
	_ = s.conn.Close(cmp.Or(websocket.StatusCode(why.code), websocket.StatusNormalClosure), truncate(why.reason, longest))
}

func (s webSocket) abort(closure) {
	s.cancel()
	_ = s.conn.CloseNow()
}

// webTransport carries a packet in each datagram of a session that has a QUIC connection to itself.
type webTransport struct {
	session *webtransport.Session
	conn    *quic.Conn
	request *http3.Stream // the one that opened the session, at the server's end
}

func (t webTransport) read() ([]byte, error) {
	data, err := t.session.ReceiveDatagram(t.session.Context())
	if err != nil {
		return nil, t.closeReason(err)
	}
	if len(data) > rollback.MaxPacket {
		return nil, ErrTooLarge
	}
	return data, nil
}

// closeReason finds the other end's reason, which only a session's streams report.
func (t webTransport) closeReason(err error) error {
	ctx, cancel := context.WithTimeout(context.Background(), closeGrace)
	defer cancel()
	_, why := t.session.AcceptUniStream(ctx)
	if closed, ok := errors.AsType[*webtransport.SessionError](why); ok {
		return closure{int(closed.ErrorCode), closed.Message}.err()
	}
	select { // a connection's streams fail a moment before it has a cause
	case <-t.conn.Context().Done():
	case <-ctx.Done():
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](context.Cause(t.conn.Context())); ok {
		return closure{int(closed.ErrorCode), closed.ErrorMessage}.err()
	}
	return err
}

func (t webTransport) write(packet []byte) error { return t.session.SendDatagram(packet) }

func (t webTransport) closeGracefully(why closure) {
	if t.request == nil { // a dialed session takes its connection with it, often before the reason has been sent
		return
	}
	reason := truncate(why.reason, maxReasonBytes)
	// The session's own CloseWithError also cancels reading. Chromium takes that for a lost connection, and drops the code and the reason.
	const closeSession = 0x2843
	capsule := quicvarint.Append(quicvarint.Append(nil, closeSession), uint64(4+len(reason)))
	_, _ = t.request.Write(append(binary.BigEndian.AppendUint32(capsule, uint32(why.code)), reason...))
	_ = t.request.Close()
	<-t.conn.Context().Done()
}

// abort says why as well, since a busy machine may not have sent the session's close in time.
func (t webTransport) abort(why closure) { closeQUIC(t.conn, why) }

func closeQUIC(conn *quic.Conn, why closure) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(cmp.Or(why.code, int(http3.ErrCodeNoError))), truncate(why.reason, maxReasonBytes))
}

// maxReasonBytes is how much of what the other end says is kept, in bytes.
const maxReasonBytes = 300

func truncate(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

// printable makes what the other end says safe for a terminal or a log.
func printable(text string) string {
	return strings.TrimSpace(textfmt.Sanitize(truncate(text, maxReasonBytes)))
}
