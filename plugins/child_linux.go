package plugins

import "syscall"

// bindToHost has the kernel kill the plugin, even a frozen one, when the host dies.
func bindToHost() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
