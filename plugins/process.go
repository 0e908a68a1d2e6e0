package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/internal/pb"
)

// startTimeout bounds a handshake, and then a description.
const startTimeout = 10 * time.Second

var errClosed = errors.New("the host has been closed")

// process is one run of a plugin's program.
type process struct {
	ctx        context.Context // it ends, and the program is killed, at the first failure
	fail       context.CancelCauseFunc
	restartErr atomic.Pointer[error] // what has gone wrong since, in trying to replace it

	child   *child
	client  *plugin.Client
	service pb.PluginClient
	modes   []bridge.Description
	streams bridge.Pool[stream]
}

func (s *supervisor) launch() (*process, error) {
	if s.host.ctx.Err() != nil {
		return nil, errClosed
	}
	if err := s.host.searchPath.verify(s.name, s.path); err != nil {
		return nil, err
	}
	p := &process{}
	p.ctx, p.fail = context.WithCancelCause(s.host.ctx)
	p.child = &child{ctx: p.ctx, cancel: p.fail, path: s.path, output: lineLog{log: s.log}, lineDone: make(chan struct{})}
	timeout := max(startTimeout, s.host.deadline)
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          plugin.PluginSet{serviceName: &service{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		GRPCDialOptions:  dialOptions,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketParent()},
		SkipHostEnv:      true,
		StartTimeout:     timeout,
		Logger:           hclog.NewNullLogger(),
		SyncStdout:       &p.child.output,
		SyncStderr:       &p.child.output,
		RunnerFunc: func(_ hclog.Logger, asked *exec.Cmd, _ string) (runner.Runner, error) {
			p.child.env = asked.Env
			return p.child, nil
		},
	})
	late := time.AfterFunc(timeout, func() { p.fail(fmt.Errorf("it had not described itself after %v", timeout)) })
	defer late.Stop()
	if err := p.connect(); err != nil {
		err = p.rootCause(err, timeout)
		p.stop()
		return nil, p.child.output.annotate(err)
	}
	return p, nil
}

// socketParent returns where to make the private folder for a plugin's socket. A socket's
// path holds 103 bytes on macOS, and the plugin has another working folder.
func socketParent() string {
	const longest = 103 - len("/plugin-dir4294967295/plugin4294967295")
	dir, err := filepath.Abs(os.TempDir())
	if runtime.GOOS != "windows" && (err != nil || len(dir) > longest) {
		return "/tmp"
	}
	return dir
}

func (p *process) connect() error {
	protocol, err := p.client.Client()
	if err != nil {
		return explainHandshake(p.child.handshakeLine(), err)
	}
	p.service = pb.NewPluginClient(protocol.(*plugin.GRPCClient).Conn)
	description, err := p.service.Describe(p.ctx, &pb.DescribeRequest{}, grpc.MaxCallRecvMsgSize(maxMessage))
	if err != nil {
		return connectionError{err}
	}
	p.modes = descriptionsFromProto(description)
	return nil
}

// connectionError is an error that the end of the process may be behind.
type connectionError struct{ error }

// rootCause prefers the error of the program's exit to the broken connection that is
// usually seen a moment sooner. A caller with a long deadline waits longer, since the machine may be busy.
func (p *process) rootCause(err error, deadline time.Duration) error {
	moment := max(100*time.Millisecond, deadline/5)
	if !errors.As(err, new(connectionError)) {
		return err
	}
	select {
	case <-p.ctx.Done():
		return p.failure()
	case <-time.After(moment):
		return errors.New(bridge.Truncate(err.Error()))
	}
}

// failure says why a process whose context has ended is of no use.
func (p *process) failure() error {
	if err := p.restartErr.Load(); err != nil {
		return *err
	}
	if err := context.Cause(p.ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return errClosed
}

// stop kills the program, which has no state to save. The library's Kill would wait for a
// frozen one, so it only tidies up afterwards.
func (p *process) stop() {
	p.fail(errClosed)
	_ = p.child.Wait(p.ctx) // it never fails
	p.client.Kill()
}
