//go:build !unix

package plugins

import (
	"os"
	"syscall"
)

func bindToHost() *syscall.SysProcAttr { return nil }

func killFamily(p *os.Process) error { return p.Kill() }
