//go:build unix

package plugins

import (
	"bytes"
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/mover/world"
)

// waitTimeout is longer than anything takes on a busy machine.
const waitTimeout = 30 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > waitTimeout {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

type logBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *logBuffer) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *logBuffer) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

func (l *logBuffer) await(t testing.TB, text string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Log(l)
		}
	}()
	eventually(t, "the log to say "+text, func() bool { return strings.Contains(l.String(), text) })
}

// pid returns the process id of the latest plugin to have started.
func (l *logBuffer) pid(t testing.TB) int {
	l.await(t, "pid:")
	all := regexp.MustCompile(`pid:(\d+)`).FindAllStringSubmatch(l.String(), -1)
	return must(strconv.Atoi(all[len(all)-1][1]))
}

// harness is a host, with a directory of the test program under plugins' names.
type harness struct {
	*Host
	t        testing.TB
	dir      string
	log      *logBuffer
	registry *registry.Registry
}

func pluginDir(t testing.TB, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		check(t, os.Symlink(must(os.Executable()), filepath.Join(dir, name)))
	}
	return dir
}

// script replaces a plugin with a shell script.
func script(t testing.TB, dir, name, text string) { program(t, dir, name, "#!/bin/sh\n"+text+"\n") }

func program(t testing.TB, dir, name, text string) {
	syscall.ForkLock.RLock() // a child that another test forks meanwhile would hold the file open, and it could not be run
	defer syscall.ForkLock.RUnlock()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path+".new", []byte(text), 0o700))
	check(t, os.Rename(path+".new", path))
}

func newHarness(t testing.TB, options Options, names ...string) *harness {
	h := &harness{t: t, log: &logBuffer{}, registry: defs.NewRegistry()}
	if options.Dirs == nil {
		options.Dirs = []string{pluginDir(t, names...)}
	}
	h.dir, options.Log, options.Deadline = options.Dirs[0], slog.New(slog.NewTextHandler(h.log, nil)), cmp.Or(options.Deadline, waitTimeout)
	h.Host = must(NewHost(options))
	t.Cleanup(h.Close)
	check(t, h.Register(h.registry))
	return h
}

func loadSet(types *registry.Registry, text string) (*mover.Set, error) {
	files := fstest.MapFS{"hero.yaml": {Data: []byte("version: 1\nextends: cmc\n" + text)}}
	return defs.Loader{Registry: types, FS: files}.LoadSet("hero.yaml")
}

func (h *harness) load(text string) *mover.Set {
	h.t.Helper()
	set, err := loadSet(h.registry, text)
	check(h.t, err)
	return set
}

// match is characters high over a floor, and a recording of them.
type match struct {
	*mover.Sim
	t         testing.TB
	recorder  *replay.Recorder
	recording bytes.Buffer
}

func newMatch(t testing.TB, set *mover.Set, mode mover.ModeName, characters int) *match {
	m := &match{Sim: mover.NewSim(must(world.New(movertest.Floor())), mover.Options{}), t: t}
	m.recorder = must(replay.NewRecorder(&m.recording, m.Sim, replay.RecordOptions{}))
	for i := range characters {
		must(m.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 100 * float64(i), 1e6}, Mode: mode}))
	}
	return m
}

func hashes(sim *mover.Sim) (all []uint64) {
	for c := range sim.Characters() {
		all = append(all, c.Hash())
	}
	return all
}

func (m *match) step() *mover.Frame {
	frame := m.NextFrame(mover.Second / 60)
	check(m.t, m.Step(frame))
	check(m.t, m.recorder.Record(frame))
	return frame
}

func (m *match) wantFault(id mover.ID, mode mover.ModeName, reason string) {
	m.t.Helper()
	c, told := m.Character(id), false
	for _, e := range c.Events() {
		told = told || e.Kind == mover.EventFault && strings.Contains(e.Detail, reason)
		if e.Kind == mover.EventCustom {
			m.t.Errorf("character %d has the event %v from a proposal that failed", id, e)
		}
	}
	if c.Mode() != mode || !told {
		m.t.Fatalf("character %d is %s with the events %v; want %s, and a fault that says %q", id, c.Mode(), c.Events(), mode, reason)
	}
}
