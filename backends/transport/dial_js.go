package transport

import (
	"context"
	"errors"
	"net/http"
)

// A browser's WebSocket takes no header, and so no token.
func (*Remote) dialWebSocket(context.Context) (socket, *http.Response, error) {
	return nil, nil, errors.ErrUnsupported
}
