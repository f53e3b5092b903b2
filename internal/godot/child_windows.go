package godot

import (
	"os"
	"syscall"
)

// childAttributes gives the child a process group, so that Ctrl+C reaches only the server, which still needs it.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(child *os.Process) error { return child.Kill() }
