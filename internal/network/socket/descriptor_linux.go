package socket

import (
	"errors"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptor is the kernel's socket under a plain TCP connection. The runtime
// owns it until a batch does. The Socket's lock guards it.
type descriptor struct {
	borrowed syscall.RawConn
	// attempt is bound once and passes its values here, so that a write allocates nothing.
	attempt func(fd uintptr)
	data    []byte
	count   int
	err     error

	owner    *batch
	fd       int
	watching bool
}

func descriptorOf(conn net.Conn) *descriptor {
	plain, ok := conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	borrowed, err := plain.SyscallConn()
	if err != nil {
		return nil
	}
	d := &descriptor{borrowed: borrowed}
	d.attempt = func(fd uintptr) { d.count, d.err = send(int(fd), d.data) }
	return d
}

// write returns how much the kernel took, which may be nothing.
func (d *descriptor) write(data []byte) (int, error) {
	d.data = data
	if d.owner != nil {
		d.attempt(uintptr(d.fd))
	} else if err := d.borrowed.Control(d.attempt); err != nil {
		d.err = err
	}
	d.data = nil
	if mustWait(d.err) {
		return 0, nil
	}
	return d.count, d.err
}

func mustWait(err error) bool {
	return err != nil && (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR))
}

// watchWritable reports whether a batch owns d, and so will finish its writes.
func (d *descriptor) watchWritable(wanted bool) bool {
	if d == nil || d.owner == nil {
		return false
	}
	if wanted != d.watching && d.owner.watch(unix.EPOLL_CTL_MOD, d.fd, wanted) == nil {
		d.watching = wanted
	}
	return true
}

// release closes d and reports true, if a batch owns it.
func (d *descriptor) release() bool {
	if d == nil || d.owner == nil {
		return false
	}
	d.owner.remove(d.fd)
	return true
}

// duplicate returns a descriptor that the runtime does not watch.
func (d *descriptor) duplicate() (fd int, err error) {
	closed := d.borrowed.Control(func(original uintptr) {
		fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0)
	})
	return fd, errors.Join(closed, err)
}
