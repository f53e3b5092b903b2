package socket

// writeDirect returns how much the kernel took at once.
func (c *conn) writeDirect(data []byte) int {
	if c.direct == nil || len(data) == 0 {
		return 0
	}
	count, err := c.direct.write(data)
	if err != nil {
		c.abort()
	}
	return count
}

// push writes what the network takes of the backlog, and arranges for the rest.
func (c *conn) push() {
	if c.writing > 0 || c.closed {
		return
	}
	count := c.writeDirect(c.out)
	if c.closed {
		return
	}
	if count > 0 {
		c.out = Unwritten(c.out, count)
	}
	isBatched := c.direct.watch(!c.paused, len(c.out) > 0)
	switch {
	case len(c.out) == 0 && c.finishing:
		c.abort()
	case len(c.out) == 0 && c.receiver != nil:
		c.receiver.Drained()
	case len(c.out) > 0 && !isBatched:
		c.out, c.spare, c.writing = c.spare[:0], c.out, len(c.out)
		go c.writeOut()
	}
}

func (c *conn) writeBlocking() {
	_, err := c.raw.Write(c.spare)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spare, c.writing = emptied(c.spare), 0
	if err != nil {
		c.abort()
	}
	c.push()
}
