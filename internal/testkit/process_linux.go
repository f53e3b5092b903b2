package testkit

import "syscall"

// childAttributes gives a child a process group, and ends it if the tests are killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
