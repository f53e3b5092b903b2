package socket

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls never block, so they are made without telling the scheduler,
// whose monitor thread would be woken to watch each one.

func send(fd int, data []byte) (int, error) {
	return outcome(unix.RawSyscall6(unix.SYS_SENDTO,
		uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_NOSIGNAL, 0, 0))
}

func receive(fd int, buffer []byte) (int, error) {
	return outcome(unix.RawSyscall6(unix.SYS_RECVFROM,
		uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)), 0, 0, 0))
}

// poll returns the events that are ready now, which are none if it was interrupted.
func poll(epoll int, events []unix.EpollEvent) []unix.EpollEvent {
	count, _ := outcome(unix.RawSyscall6(unix.SYS_EPOLL_PWAIT,
		uintptr(epoll), uintptr(unsafe.Pointer(unsafe.SliceData(events))), uintptr(len(events)), 0, 0, 0))
	return events[:count]
}

func outcome(count, _ uintptr, errno unix.Errno) (int, error) {
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}
