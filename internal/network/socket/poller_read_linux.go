package socket

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// firstRead is more than a player usually sends between two passes.
const firstRead = largeRead / bulkSize

// read serves the sockets that epoll found ready, each with its event. A socket is nil if it has closed since.
func read(found []*conn, events []unix.EpollEvent) {
	for part := range slices.Chunk(found, bulkSize) {
		b := takeBulk()
		for i, c := range part {
			if c != nil && c.startReading(events[i].Events) {
				b.jobs = append(b.jobs, job{conn: c, fd: c.direct.fd, data: b.bytes[i*firstRead : (i+1)*firstRead]})
			}
		}
		b.run(bulkRead, receive)
		// The time is taken after the read: no frame may seem to arrive before it did.
		now := time.Now()
		for i := range b.jobs {
			b.jobs[i].conn.deliver(&b.jobs[i], now)
		}
		b.free()
		events = events[len(part):]
	}
	for _, c := range found {
		if c != nil {
			c.receiver.CaughtUp()
		}
	}
}

// startReading keeps the descriptor open until deliver, since its number would soon be another's.
func (c *conn) startReading(events uint32) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if events&unix.EPOLLOUT != 0 {
		c.push()
	}
	c.reading = !c.closed && events != unix.EPOLLOUT
	return c.reading
}

func (c *conn) deliver(j *job, now time.Time) {
	if j.count > 0 {
		c.receiver.Receive(j.data[:j.count], now)
	}
	if j.count == firstRead {
		rest := largeBuffers.Get().(*[largeRead]byte)
		defer largeBuffers.Put(rest)
		if j.count, j.err = receive(j.fd, rest[:]); j.count > 0 {
			c.receiver.Receive(rest[:j.count], time.Now())
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reading = false; c.closed {
		c.closeIfUnused()
	} else if j.count == 0 && !mustWait(j.err) {
		c.abort()
	}
}
