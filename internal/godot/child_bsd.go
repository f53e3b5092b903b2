//go:build unix && !linux

package godot

import "syscall"

// dieWithParent has no help from the system here. A room's Godot ends itself when its input closes.
func dieWithParent(*syscall.SysProcAttr) {}
