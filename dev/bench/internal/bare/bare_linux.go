package bare

import (
	"errors"
	"io"
	"net"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Take closes conn, so that the runtime lets go of it, and returns a copy of its descriptor.
func Take(conn net.Conn) (Socket, error) {
	defer conn.Close()
	raw, err := conn.(*net.TCPConn).SyscallConn()
	if err != nil {
		return 0, err
	}
	var copied int
	closed := raw.Control(func(fd uintptr) { copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	return Socket(copied), errors.Join(closed, err)
}

// Read returns zero and no error if nothing has come.
func (s Socket) Read(buffer []byte) (int, error) {
	switch count, errno := s.call(unix.SYS_RECVFROM, buffer, 0); {
	case errno == unix.EAGAIN:
		return 0, nil
	case errno != 0:
		return 0, errno
	case count == 0:
		return 0, io.EOF
	default:
		return count, nil
	}
}

// Write fails unless the kernel takes all.
func (s Socket) Write(data []byte) (int, error) {
	switch count, errno := s.call(unix.SYS_SENDTO, data, unix.MSG_NOSIGNAL); {
	case errno != 0:
		return 0, errno
	case count < len(data):
		return count, io.ErrShortWrite
	default:
		return count, nil
	}
}

func (s Socket) call(number uintptr, data []byte, flags uintptr) (int, unix.Errno) {
	count, _, errno := unix.RawSyscall6(number, uintptr(s), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), flags, 0, 0)
	return int(count), errno
}

// Close frees the descriptor.
func (s Socket) Close() { _ = unix.Close(int(s)) }
