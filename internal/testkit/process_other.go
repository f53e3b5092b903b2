//go:build !linux

package testkit

import "syscall"

// childAttributes gives a child a process group.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
