package plugins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// child runs a plugin's program for go-plugin, whose own runner would hand it the host's
// standard input and leave it running when the host is killed.
type child struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	path   string
	env    []string
	output lineLog

	firstLine []byte        // the first line of standard output
	lineDone  chan struct{} // closed when that is whole
	exited    chan struct{} // nil until it is started
}

// Start returns once the program is running.
func (c *child) Start(context.Context) error {
	cmd := exec.CommandContext(c.ctx, c.path)
	cmd.Dir, cmd.Env = filepath.Dir(c.path), c.env
	for _, name := range inheritedEnv {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = c, &c.output, processAttributes()
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
	cmd.WaitDelay = time.Second // for children of its own that hold its output open
	// Nothing is written to standard input. It closes when the host ends, however that is.
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	started := make(chan error)
	c.exited = make(chan struct{})
	go c.run(cmd, started)
	err := <-started
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; if it is a script, its #! line must name a program that is there, and have no Windows line ends", err)
	}
	return err
}

func (c *child) run(cmd *exec.Cmd, started chan<- error) {
	// Linux kills the child when the thread that started it ends, not the process.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(c.exited)
	err := cmd.Start()
	if started <- err; err != nil {
		return
	}
	_ = cmd.Wait()             // the state says it better
	_ = killGroup(cmd.Process) // usually there is nobody left
	c.cancel(fmt.Errorf("its process ended (%v)", cmd.ProcessState))
}

// Write takes standard output: the handshake, and then text for the log.
func (c *child) Write(data []byte) (int, error) {
	rest := data
	select {
	case <-c.lineDone:
	default:
		line, after, whole := bytes.Cut(data, []byte("\n"))
		if c.firstLine, rest = append(c.firstLine, line...), after; whole || len(c.firstLine) > maxLine {
			close(c.lineDone)
		}
	}
	_, err := c.output.Write(rest)
	return len(data), err
}

// handshakeLine returns the first line of standard output, or "" if there has been none.
func (c *child) handshakeLine() string {
	select {
	case <-c.lineDone:
		return strings.TrimSpace(string(c.firstLine[:min(len(c.firstLine), maxLine)]))
	default:
		return ""
	}
}

// Stdout gives go-plugin the handshake alone.
func (c *child) Stdout() io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		select {
		case <-c.lineDone:
			_, _ = io.WriteString(writer, c.handshakeLine()+"\n") // the reader is never closed
		case <-c.exited:
		}
		_ = writer.Close()
	}()
	return reader
}

// Wait returns when the program has ended, or at once if it was never started.
func (c *child) Wait(context.Context) error {
	if c.exited != nil {
		<-c.exited
	}
	return nil
}

// PluginToHost refuses an address on another machine.
func (*child) PluginToHost(network, address string) (string, string, error) {
	if at, _ := netip.ParseAddrPort(address); network != "unix" && !at.Addr().IsLoopback() {
		return "", "", fmt.Errorf("it listens at %.80q, but must use a Unix socket or a port of 127.0.0.1", address)
	}
	return network, address, nil
}

func (*child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// Kill does nothing: [process.stop] ends the program, once it knows what went wrong.
func (*child) Kill(context.Context) error      { return nil }
func (*child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (*child) Diagnose(context.Context) string { return "" }
func (c *child) Name() string                  { return c.path }
func (c *child) ID() string                    { return c.path }

// inheritedEnv lists all that a plugin sees of the host's environment: what a script needs to
// find its interpreter, and what Windows needs to open a socket.
var inheritedEnv = []string{"PATH", "SYSTEMROOT"}

const maxLine = 1024 // bytes of a plugin's output that make one log line

// lineLog logs what a plugin prints.
type lineLog struct {
	log *slog.Logger

	mutex   sync.Mutex
	partial []byte
	head    string // the start of all that it has printed
}

func (l *lineLog) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.head += string(data[:min(len(data), maxLine-len(l.head))])
	for part := range bytes.Lines(data) {
		l.partial = append(l.partial, part[:min(len(part), maxLine-len(l.partial))]...)
		if part[len(part)-1] == '\n' {
			l.log.Info("plugin printed", "text", string(bytes.TrimSpace(l.partial)))
			l.partial = l.partial[:0]
		}
	}
	return len(data), nil
}

// annotate adds the program's own words to the error of a start, where they are often the cause.
func (l *lineLog) annotate(err error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if words := strings.Join(strings.Fields(l.head), " "); words != "" {
		return fmt.Errorf("%w; it printed %q", err, bridge.Truncate(words))
	}
	return err
}
