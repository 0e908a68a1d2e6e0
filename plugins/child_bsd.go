//go:build unix && !linux

package plugins

import "syscall"

func bindToHost() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
