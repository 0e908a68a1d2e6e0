//go:build unix

package plugins

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/plugins/steer"
)

const drifting = `
vars: {trouble: {start: 0}}
modes:
  drifting: {type: plugin, plugin: kit, mode: drift, fallback: flying, params: {trouble: trouble}}
`

func steps(c *mover.Component) any {
	value, _ := c.Read("steps")
	return value
}

// recover steps until the plugin answers again.
func (m *match) recover() {
	m.t.Helper()
	eventually(m.t, "the plugin to answer again", func() bool {
		for c := range m.Characters() {
			check(m.t, c.SetVar("trouble", 0.0))
			check(m.t, c.SetMode("drifting"))
		}
		m.step()
		return m.Character(1).Mode() == "drifting"
	})
}

// wantReplay plays the match's recording with a plugin that has never failed.
func (m *match) wantReplay(healthy *mover.Set) {
	m.t.Helper()
	load := func(string, []byte) (*mover.Set, error) { return healthy, nil }
	playback := must(replay.Open(bytes.NewReader(m.recording.Bytes()), replay.PlaybackOptions{Load: load}))
	for range m.Tick() {
		check(m.t, playback.Step())
	}
	if playback.Mismatch() != nil || !slices.Equal(hashes(playback.Sim()), hashes(m.Sim)) {
		m.t.Fatalf("the replay differs: %v", playback.Mismatch())
	}
}

func kitInProcess(t *testing.T, text string) *mover.Set {
	h := newHarness(t, Options{})
	check(t, steer.Register(h.registry, "kit", &drift{}, &feeler{}))
	return h.load(text)
}

func gone(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
}

func TestAPluginThatDiesOrHangsDropsItsCharactersAndIsRestarted(t *testing.T) {
	for name, c := range map[string]struct {
		signal   syscall.Signal
		trouble  float64
		deadline time.Duration
		reason   string
	}{
		"SIGKILL": {signal: syscall.SIGKILL, reason: "its process ended (signal: killed)"},
		"SIGSTOP": {signal: syscall.SIGSTOP, deadline: 2 * time.Second, reason: "it did not answer within 2s"},
		"exit":    {trouble: exits, reason: "its process ended (exit status 3)"},
		"hang":    {trouble: hangs, deadline: 2 * time.Second, reason: "it did not answer within 2s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHarness(t, Options{Deadline: c.deadline}, "kit")
			m := newMatch(t, h.load(drifting), "drifting", 3)
			m.step()
			m.step()
			pid := h.log.pid(t)
			check(t, syscall.Kill(pid, c.signal))
			check(t, m.Character(2).SetVar("trouble", c.trouble))
			answered := 2.0 // a signal takes a moment to arrive
			for m.step(); m.Character(1).Mode() == "drifting"; m.step() {
				answered++
			}
			for who := range m.Characters() {
				if m.wantFault(who.ID(), "flying", "plugin kit: "+c.reason); steps(who) != answered {
					t.Errorf("character %d remembers %v steps, want %v", who.ID(), steps(who), answered)
				}
			}
			h.log.await(t, c.reason)
			m.recover()
			eventually(t, "the old process to end", func() bool { return gone(pid) })
			m.wantReplay(newHarness(t, Options{}, "kit").load(drifting))
			m.wantReplay(kitInProcess(t, drifting))
		})
	}
}

func TestABadAnswerDropsItsCharacterAlone(t *testing.T) {
	for trouble, reason := range map[float64]string{
		nanVelocity: "it answered NaN for velocity", nanMemory: "it answered NaN for steps", hugeTurn: "it answered 1e+300 for turn",
		panics: "it panicked at fixtures_test.go:", castsForEver: "more than 32 casts", nanSpin: "for spin", nanRoll: "NaN for roll",
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			h := newHarness(t, Options{}, "kit")
			outside, inside := newMatch(t, h.load(drifting), "drifting", 3), newMatch(t, kitInProcess(t, drifting), "drifting", 3)
			pid := h.log.pid(t)
			for _, m := range []*match{outside, inside} {
				m.step()
				check(t, m.Character(2).SetVar("trouble", trouble))
				m.step()
				if m.wantFault(2, "flying", reason); steps(m.Character(2)) != 1.0 {
					t.Errorf("its memory is %v, want 1", steps(m.Character(2)))
				}
			}
			if !slices.Equal(hashes(outside.Sim), hashes(inside.Sim)) {
				t.Error("the fault leaves other states in process")
			}
			h.log.await(t, reason)
			eventually(t, "the process to be replaced", func() bool {
				if outside.step(); outside.Character(1).Mode() != "drifting" || outside.Character(3).Mode() != "drifting" {
					t.Fatalf("the others were dropped too: %v", slices.Collect(outside.Events()))
				}
				return gone(pid)
			})
			outside.recover()
			outside.wantReplay(h.load(drifting))
		})
	}
}

func TestAPluginThatComesBackDifferentIsRetriedWithBackOff(t *testing.T) {
	self := must(os.Executable())
	for reason, text := range map[string]string{
		"it speaks version 2 of the plugin protocol": "echo '1|2|unix|socket|grpc'; exec cat",
		"it now describes its modes differently":     "exec ./nosy",
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			h := newHarness(t, Options{}, "kit", "nosy")
			m := newMatch(t, h.load(drifting), "drifting", 1)
			m.step()
			script(t, h.dir, "kit", text)
			check(t, syscall.Kill(h.log.pid(t), syscall.SIGKILL))
			for _, wait := range []string{"100ms", "200ms", "400ms"} {
				h.log.await(t, "restart_in="+wait)
			}
			h.log.await(t, reason)
			m.step()
			m.wantFault(1, "flying", "it did not restart")

			check(t, os.Remove(filepath.Join(h.dir, "kit")))
			check(t, os.Symlink(self, filepath.Join(h.dir, "kit")))
			m.recover()
			m.wantReplay(h.load(drifting))
		})
	}
}

func TestRollbackAcrossAFailureGivesTheSameStates(t *testing.T) {
	h := newHarness(t, Options{}, "kit")
	m := newMatch(t, h.load(drifting), "drifting", 2)
	resim := replay.NewResim(m.Sim)
	for tick := range 12 {
		if tick == 4 {
			check(t, m.Character(1).SetVar("trouble", float64(nanVelocity)))
		}
		check(t, resim.Check(m.step()))
	}
	if m.Character(1).Mode() != "flying" {
		t.Error("nothing failed")
	}
}

func TestWithNoFallbackModeACharacterWaitsForThePlugin(t *testing.T) {
	h := newHarness(t, Options{}, "kit")
	m := newMatch(t, h.load(strings.Replace(drifting, "flying", "drifting", 1)), "drifting", 1)
	check(t, m.Character(1).SetVar("trouble", float64(exits)))
	from := m.Character(1).Position()
	m.step()
	if m.wantFault(1, "drifting", "its process ended"); m.Character(1).Position() != from {
		t.Errorf("it moved to %v", m.Character(1).Position())
	}
	check(t, m.Character(1).SetVar("trouble", 0.0))
	eventually(t, "it to move again", func() bool { m.step(); return m.Character(1).Position() != from })
}

func TestModesThatFallBackOnEachOtherDoNotStopTheTick(t *testing.T) {
	h := newHarness(t, Options{}, "kit")
	m := newMatch(t, h.load(`
modes:
  ping: {type: plugin, plugin: kit, mode: drift, fallback: pong}
  pong: {type: plugin, plugin: kit, mode: drift, fallback: ping}
`), "ping", 1)
	from := m.Character(1).Position()
	h.Close()
	if m.step(); m.Character(1).Position() != from {
		t.Errorf("it moved to %v", m.Character(1).Position())
	}
}

func TestCloseEndsEvenAFrozenPlugin(t *testing.T) {
	h := newHarness(t, Options{}, "kit")
	m := newMatch(t, h.load(drifting), "drifting", 1)
	pid := h.log.pid(t)
	check(t, syscall.Kill(pid, syscall.SIGSTOP))
	if h.Close(); !gone(pid) {
		t.Error("the plugin is still there")
	}
	m.step()
	m.wantFault(1, "flying", "the host has been closed")
}

// runHost starts a plugin and waits to be killed.
func runHost(dir string) {
	must(must(NewHost(Options{Dirs: []string{dir}, Log: slog.New(slog.NewTextHandler(os.Stdout, nil))})).Describe("kit"))
	fmt.Println("ready")
	time.Sleep(2 * waitTimeout)
	os.Exit(1)
}

func TestNoPluginOutlivesAKilledHost(t *testing.T) {
	for _, how := range []string{"running", "frozen", "behind a script"} {
		t.Run(how, func(t *testing.T) {
			if how == "frozen" && runtime.GOOS != "linux" {
				t.Skip("only Linux can end a frozen process for a host that is dead")
			}
			dir, log := pluginDir(t, "kit", "grapple"), &logBuffer{}
			if how == "behind a script" {
				script(t, dir, "kit", "./grapple; true")
			}
			host := exec.CommandContext(t.Context(), must(os.Executable()))
			temp := must(os.MkdirTemp("", "host")) // short, so that the socket that is left behind is in it
			t.Cleanup(func() { check(t, os.RemoveAll(temp)) })
			host.Env, host.Stdout = append(os.Environ(), "FOOTWORK_TEST_HOST="+dir, "TMPDIR="+temp), log
			check(t, host.Start())
			log.await(t, "ready")
			pid := log.pid(t)
			if how == "frozen" {
				check(t, syscall.Kill(pid, syscall.SIGSTOP))
			}
			check(t, host.Process.Kill())
			_ = host.Wait() // it was killed
			eventually(t, "the plugin to end", func() bool { return gone(pid) })
		})
	}
}
