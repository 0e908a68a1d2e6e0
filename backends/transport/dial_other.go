//go:build !js

package transport

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

func (r *Remote) dialWebSocket(ctx context.Context) (socket, *http.Response, error) {
	conn, response, err := websocket.Dial(ctx, r.base.JoinPath("connect").String(), &websocket.DialOptions{HTTPClient: r.client, HTTPHeader: r.header})
	if err != nil {
		return nil, response, err
	}
	return newWebSocket(conn), response, nil
}
