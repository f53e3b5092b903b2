package socket

import (
	"cmp"
	"errors"
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// descriptor is the kernel's socket under a plain TCP connection. The runtime
// owns it until a batch does. The conn's lock guards it.
type descriptor struct {
	owner  *batch
	fd     int
	events uint32

	borrowed syscall.RawConn
	// attempt is bound once and passes its values here, so that a write allocates nothing.
	attempt func(fd uintptr)
	data    []byte
	count   int
	err     error
}

// borrow leaves d unusable unless conn is plain TCP.
func (d *descriptor) borrow(conn net.Conn) {
	if plain, ok := conn.(*net.TCPConn); ok {
		d.borrowed, _ = plain.SyscallConn() // It is nil after an error.
		d.attempt = func(fd uintptr) { d.count, d.err = send(int(fd), d.data) }
	}
}

func (d *descriptor) isUsable() bool { return d.borrowed != nil }

// write returns how much the kernel took, which may be nothing.
func (d *descriptor) write(data []byte) (count int, err error) {
	if d.owner != nil {
		count, err = send(d.fd, data)
	} else {
		d.data, d.count, d.err = data, 0, nil
		closed := d.borrowed.Control(d.attempt)
		d.data, count, err = nil, d.count, cmp.Or(closed, d.err)
	}
	if mustWait(err) {
		return 0, nil
	}
	return count, err
}

func mustWait(err error) bool {
	return err != nil && (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR))
}

// watch reports whether a batch owns d, and so will read it and finish its writes, as far as they are wanted.
func (d *descriptor) watch(reads, writes bool) bool {
	if d.owner == nil {
		return false
	}
	var events uint32
	if reads {
		events |= unix.EPOLLIN
	}
	if writes {
		events |= unix.EPOLLOUT
	}
	if events != d.events && d.owner.watch(unix.EPOLL_CTL_MOD, d.fd, events) == nil {
		d.events = events
	}
	return true
}

// release closes d and reports true, if a batch owns it.
func (d *descriptor) release() bool {
	if d.owner == nil {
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
