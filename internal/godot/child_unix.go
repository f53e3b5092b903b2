//go:build unix

package godot

import (
	"os"
	"syscall"
)

// childAttributes gives the child a process group, so that Ctrl+C reaches only the server, which still needs it.
func childAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// kill ends the whole group, since GODOT may name a script that starts the engine.
func kill(child *os.Process) error { return syscall.Kill(-child.Pid, syscall.SIGKILL) }
