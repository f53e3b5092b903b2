package socket

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	eventsPerWait = 512
	// batchRead is the most that one socket is read in one pass, so none can hog it.
	batchRead = 64 << 10
)

// batch is a set of sockets under one epoll. Take a Socket's lock before its own.
type batch struct {
	mu sync.Mutex
	// sockets is nil while no goroutine runs and epoll is closed.
	sockets map[int32]*Socket
	epoll   int
}

// Len returns how many sockets are read in batches.
func (b *batch) Len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.sockets)
}

// take moves a socket out of the runtime's poller, which would otherwise still
// wake a thread for each packet. If that fails, the socket stays as it was.
func (b *batch) take(s *Socket) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.writing > 0 {
		return false
	}
	fd, err := s.direct.duplicate()
	if err != nil {
		return false
	}
	if b.add(fd, s) != nil {
		_ = unix.Close(fd)
		return false
	}
	s.direct.owner, s.direct.fd = b, fd
	_ = s.conn.Close()
	return true
}

func (b *batch) add(fd int, s *Socket) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.sockets == nil {
		epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		if err != nil {
			return err
		}
		b.epoll, b.sockets = epoll, map[int32]*Socket{}
		go b.run(epoll)
	}
	if err := b.watch(unix.EPOLL_CTL_ADD, fd, false); err != nil {
		return err
	}
	b.sockets[int32(fd)] = s
	return nil
}

// watch needs no lock for a socket of the batch, which keeps epoll from changing.
func (b *batch) watch(operation, fd int, writable bool) error {
	event := unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)}
	if writable {
		event.Events |= unix.EPOLLOUT
	}
	return unix.EpollCtl(b.epoll, operation, fd, &event)
}

func (b *batch) remove(fd int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = b.watch(unix.EPOLL_CTL_DEL, fd, false)
	_ = unix.Close(fd)
	delete(b.sockets, int32(fd))
}

func (b *batch) run(epoll int) {
	events, buffer := make([]unix.EpollEvent, eventsPerWait), make([]byte, batchRead)
	for !b.stopIfEmpty() {
		ready := poll(epoll, events)
		for _, event := range ready {
			b.mu.Lock()
			s := b.sockets[event.Fd]
			b.mu.Unlock()
			if s != nil {
				// The time is taken after the read: no frame may seem to arrive before it did.
				s.parser.feed(s.readReady(event.Events, buffer), time.Now())
			}
		}
		if len(ready) < len(events) {
			time.Sleep(BatchInterval)
		}
	}
}

func (b *batch) stopIfEmpty() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.sockets) > 0 {
		return false
	}
	_ = unix.Close(b.epoll)
	b.sockets = nil
	return true
}

// readReady holds the lock, since a closed descriptor's number is soon another's.
func (s *Socket) readReady(events uint32, buffer []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if events&unix.EPOLLOUT != 0 {
		s.push()
	}
	if s.closed || events == unix.EPOLLOUT {
		return nil
	}
	count, err := receive(s.direct.fd, buffer)
	if count > 0 {
		return buffer[:count]
	}
	if !mustWait(err) {
		s.abort()
	}
	return nil
}
