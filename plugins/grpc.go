package plugins

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/footwork-go/footwork/plugins/internal/pb"
)

const (
	protocolVersion = 1
	serviceName     = "footwork"
	maxMessage      = 16 << 20 // bytes that the host takes from a plugin at once
	// bufferSize, in bytes, lets a round of a thousand characters cross in one write, with no
	// wait for flow control.
	bufferSize = 1 << 20
)

var handshake = plugin.HandshakeConfig{ProtocolVersion: protocolVersion, MagicCookieKey: "FOOTWORK_PLUGIN", MagicCookieValue: "modes"}

// explainHandshake puts go-plugin's refusal of a first line in an author's terms.
func explainHandshake(line string, err error) error {
	parts := strings.Split(line, "|")
	switch {
	case errors.As(err, new(*fs.PathError)): // it was never started
	case line == "":
		return connectionError{err}
	case len(parts) < 5:
		return fmt.Errorf("its first line of output is %.80q, which is not a Footwork plugin's handshake", line)
	case parts[1] != strconv.Itoa(protocolVersion):
		return fmt.Errorf("it speaks version %.8s of the plugin protocol, and this Footwork speaks version %d; use a build of it that matches", parts[1], protocolVersion)
	}
	return err
}

// service is Footwork's service as go-plugin wants it.
type service struct {
	plugin.NetRPCUnsupportedPlugin
	server pb.PluginServer
}

func (s *service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	pb.RegisterPluginServer(server, s.server)
	return nil
}

func (*service) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return pb.NewPluginClient(conn), nil
}

var dialOptions = []grpc.DialOption{
	grpc.WithStaticStreamWindowSize(maxMessage), grpc.WithStaticConnWindowSize(maxMessage),
	grpc.WithReadBufferSize(bufferSize), grpc.WithWriteBufferSize(bufferSize),
}

func newServer(options []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options,
		grpc.StaticStreamWindowSize(maxMessage), grpc.StaticConnWindowSize(maxMessage),
		grpc.ReadBufferSize(bufferSize), grpc.WriteBufferSize(bufferSize),
		grpc.ForceServerCodecV2(&codec{}),
	)...)
}
