//go:build unix

package plugins

import (
	"os"
	"syscall"
)

// killGroup kills the plugin's process group, so that a wrapper script leaves nobody behind.
func killGroup(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
