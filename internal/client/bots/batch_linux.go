package bots

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// batch holds sockets that no thread waits on, so a packet wakes nobody. Their
// readers go on when wakeReaders finds data.
type batch struct {
	epoll     int
	events    []unix.EpollEvent
	lastSweep time.Time

	mu    sync.Mutex
	conns map[int32]*batchedConn
}

func newBatch() (*batch, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	return &batch{epoll: epoll, conns: map[int32]*batchedConn{}}, err
}

func (b *batch) close() { _ = unix.Close(b.epoll) }

func (b *batch) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialed, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	// The runtime's poller lets go of the socket with this descriptor, and a copy lives on.
	defer dialed.Close()
	raw, err := dialed.(*net.TCPConn).SyscallConn()
	if err != nil {
		return nil, err
	}
	c := &batchedConn{Conn: dialed, batch: b, ready: make(chan struct{}, 1)}
	closed := raw.Control(func(fd uintptr) { c.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err := errors.Join(closed, err); err != nil {
		return nil, err
	}
	b.mu.Lock()
	b.conns[int32(c.fd)] = c
	b.mu.Unlock()
	if err := unix.EpollCtl(b.epoll, unix.EPOLL_CTL_ADD, c.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(c.fd)}); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (b *batch) wakeReaders() {
	b.mu.Lock()
	for len(b.events) <= len(b.conns) {
		b.events = append(b.events, unix.EpollEvent{})
	}
	count, _ := unix.EpollWait(b.epoll, b.events, 0) // an interrupted wait gives -1
	for _, event := range b.events[:max(count, 0)] {
		if c := b.conns[event.Fd]; c != nil {
			c.wake()
		}
	}
	if now := time.Now(); now.Sub(b.lastSweep) >= time.Second {
		b.lastSweep = now
		for _, c := range b.conns {
			if c.isOverdue(now) {
				c.wake()
			}
		}
	}
	b.mu.Unlock()
	// A pacer that is late never sleeps, and must not keep the readers waiting.
	runtime.Gosched()
}

// batchedConn keeps its read deadline to within a second. Its writes never wait.
type batchedConn struct {
	net.Conn // closed, and kept for its addresses
	batch    *batch
	ready    chan struct{}
	// more says that the last read filled its buffer.
	more bool

	// mu is held over each call on fd, whose number is soon another's once it is closed.
	mu       sync.Mutex
	fd       int
	closed   bool
	deadline time.Time
}

func (c *batchedConn) wake() {
	select {
	case c.ready <- struct{}{}:
	default:
	}
}

func (c *batchedConn) isOverdue(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.deadline.IsZero() && now.After(c.deadline)
}

func (c *batchedConn) call(operation func(int, []byte) (int, error), data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		c.wake() // for any later Read
		return 0, net.ErrClosed
	}
	count, err := operation(c.fd, data)
	return max(count, 0), err
}

func (c *batchedConn) Read(buffer []byte) (int, error) {
	for {
		if !c.more {
			<-c.ready
		}
		count, err := c.call(unix.Read, buffer)
		switch c.more = count == len(buffer); {
		case count == 0 && err == nil:
			return 0, io.EOF
		case !errors.Is(err, unix.EAGAIN):
			return count, err
		case c.isOverdue(time.Now()):
			return 0, os.ErrDeadlineExceeded
		}
	}
}

// Write gives up on a server that has left a whole buffer of small messages unread.
func (c *batchedConn) Write(data []byte) (int, error) {
	count, err := c.call(unix.Write, data)
	if count < len(data) && (err == nil || errors.Is(err, unix.EAGAIN)) {
		return count, errors.Join(io.ErrShortWrite, c.Close())
	}
	return count, err
}

func (c *batchedConn) Close() error {
	c.batch.mu.Lock()
	defer c.batch.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return net.ErrClosed
	}
	c.closed = true
	delete(c.batch.conns, int32(c.fd))
	c.wake()
	return unix.Close(c.fd)
}

func (c *batchedConn) SetReadDeadline(deadline time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadline = deadline
	return nil
}

func (c *batchedConn) SetDeadline(deadline time.Time) error { return c.SetReadDeadline(deadline) }

func (c *batchedConn) SetWriteDeadline(time.Time) error { return nil }
