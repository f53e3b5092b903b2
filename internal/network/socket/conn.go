package socket

import (
	"net"
	"sync"
	"time"
)

const (
	smallRead = 2 << 10
	// largeRead is also the most that one socket is read in one pass of a batch, so none can hog it.
	largeRead = 64 << 10
	// finishWait is how long the other side has to take the backlog of a connection that is finished.
	finishWait = 5 * time.Second
)

var largeBuffers = sync.Pool{New: func() any { return new([largeRead]byte) }}

// conn is the Transport of a net.Conn.
type conn struct {
	mu sync.Mutex
	// queued says that a write is with the poller, and reading that the poller is reading.
	queued, reading           bool
	paused, finishing, closed bool
	receiver                  Receiver
	// out waits to be written, and writing is the length that a goroutine is blocked on.
	out     []byte
	writing int
	poller  *Poller
	// direct writes without blocking, where the connection can.
	direct descriptor

	raw      net.Conn
	spare    []byte
	writeOut func()
	// batchFrom is zero until Batch.
	batchFrom int
	deadline  *time.Timer
	// changed is signalled when paused or closed is.
	changed sync.Cond
}

func newConn(raw net.Conn, poller *Poller) *conn {
	c := &conn{raw: raw, poller: poller}
	c.direct.borrow(raw)
	c.changed.L = &c.mu
	c.writeOut = c.writeBlocking // bound once, so that starting it allocates nothing
	return c
}

func (c *conn) Serve(receiver Receiver) {
	c.mu.Lock()
	c.receiver = receiver
	c.push() // A backlog may have drained with nobody to tell.
	c.mu.Unlock()
	reader, small := Quiet(c.raw), make([]byte, smallRead)
	// The buffer is large only during a burst.
	for buffer := small; ; {
		count, err := reader.Read(buffer)
		if count > 0 {
			receiver.Receive(buffer[:count], time.Now())
			receiver.CaughtUp()
		}
		if err != nil {
			c.Abort()
		}
		if !c.awaitTurn() {
			return
		}
		switch {
		case count == smallRead && len(buffer) == smallRead:
			buffer = largeBuffers.Get().(*[largeRead]byte)[:]
		case count < smallRead && len(buffer) == largeRead:
			largeBuffers.Put((*[largeRead]byte)(buffer))
			buffer = small
		}
	}
}

// awaitTurn returns true when Serve is to read again. If a poller takes over, it waits for the end.
func (c *conn) awaitTurn() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	adopted := c.batchFrom > 0 && !c.closed && !c.paused && c.writing == 0 && c.poller.adopt(c)
	for !c.closed && (adopted || c.paused) {
		c.changed.Wait()
	}
	return !c.closed
}

func (c *conn) Pause() { c.setPaused(true) }

func (c *conn) Resume() { c.setPaused(false) }

func (c *conn) setPaused(paused bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.paused != paused && !c.closed {
		c.paused = paused
		c.direct.watch(!paused, len(c.out) > 0)
		c.changed.Signal()
	}
}

func (c *conn) Batch(from int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.direct.isUsable() && !c.closed && c.batchFrom == 0 {
		c.batchFrom = max(from, 1)
		c.poller.offered.Add(1)
	}
}

func (c *conn) Finish() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.finishing && !c.closed {
		c.finishing, c.deadline = true, time.AfterFunc(finishWait, c.Abort)
		c.push()
	}
}

func (c *conn) Abort() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.abort()
}

func (c *conn) abort() {
	if c.closed {
		return
	}
	c.closed, c.out = true, nil
	if c.deadline != nil {
		c.deadline.Stop()
	}
	if c.batchFrom > 0 {
		c.poller.offered.Add(-1)
	}
	c.closeIfUnused()
	c.changed.Signal()
}

// closeIfUnused leaves it to the poller to close a descriptor that it is using.
func (c *conn) closeIfUnused() {
	if !c.queued && !c.reading && !c.direct.release() {
		go c.raw.Close() // Closing TLS can block, and nobody is left to tell.
	}
}
