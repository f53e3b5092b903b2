package socket

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	eventsPerWait = 512
	// maxBatch is the most sockets for one goroutine, which must not fill its core.
	maxBatch = 4096
)

// batches is the part of a Poller that needs epoll. Take a conn's lock before its own two.
type batches struct {
	mu sync.Mutex
	// filling takes the new sockets. The batches before it run until they are empty.
	filling *batch

	queueing sync.Mutex
	// queue has the writes that wait for a flush, or is nil.
	queue *bulk
}

// batch is a set of sockets under one epoll. The poller's lock guards conns.
type batch struct {
	poller *Poller
	conns  map[int32]*conn
	epoll  int
}

// take moves a socket out of the runtime's poller, which would otherwise still
// wake a thread for each packet. If that fails, the socket stays as it was.
func (p *Poller) take(c *conn) bool {
	fd, err := c.direct.duplicate()
	if err != nil {
		return false
	}
	owner, err := p.add(fd, c)
	if err != nil {
		_ = unix.Close(fd)
		return false
	}
	c.direct.owner, c.direct.fd, c.direct.events = owner, fd, unix.EPOLLIN
	_ = c.raw.Close()
	return true
}

func (p *Poller) add(fd int, c *conn) (*batch, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.filling == nil || len(p.filling.conns) >= maxBatch {
		epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		if err != nil {
			return nil, err
		}
		p.filling = &batch{poller: p, conns: map[int32]*conn{}, epoll: epoll}
		go p.filling.run()
	}
	if err := p.filling.watch(unix.EPOLL_CTL_ADD, fd, unix.EPOLLIN); err != nil {
		return nil, err
	}
	p.filling.conns[int32(fd)] = c
	p.held.Add(1)
	return p.filling, nil
}

func (b *batch) watch(operation, fd int, events uint32) error {
	return unix.EpollCtl(b.epoll, operation, fd, &unix.EpollEvent{Events: events, Fd: int32(fd)})
}

func (b *batch) remove(fd int) {
	b.poller.mu.Lock()
	defer b.poller.mu.Unlock()
	_ = b.watch(unix.EPOLL_CTL_DEL, fd, 0)
	_ = unix.Close(fd)
	delete(b.conns, int32(fd))
	b.poller.held.Add(-1)
}

func (b *batch) run() {
	events := make([]unix.EpollEvent, eventsPerWait)
	for found := []*conn(nil); ; clear(found) {
		ready := poll(b.epoll, events)
		var isEmpty bool
		if found, isEmpty = b.find(ready, found[:0]); isEmpty {
			return
		}
		read(found, ready)
		b.poller.Flush()
		if len(ready) < len(events) {
			_, wait := NextPass(time.Now())
			time.Sleep(wait)
		}
	}
}

// find appends the socket of each event, or nil if that has closed. It ends a batch that is empty.
func (b *batch) find(ready []unix.EpollEvent, found []*conn) (_ []*conn, isEmpty bool) {
	b.poller.mu.Lock()
	defer b.poller.mu.Unlock()
	for _, event := range ready {
		found = append(found, b.conns[event.Fd])
	}
	if isEmpty = len(b.conns) == 0; isEmpty {
		_ = unix.Close(b.epoll)
		if b.poller.filling == b {
			b.poller.filling = nil
		}
	}
	return found, isEmpty
}
