package plugins

import "syscall"

// processAttributes has the kernel kill the plugin, even a frozen one, when the host dies.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
