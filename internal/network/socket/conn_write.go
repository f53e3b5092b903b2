package socket

func (c *conn) Write(data []byte) int {
	c.mu.Lock()
	full := c.write(data)
	backlog := len(c.out) + c.writing
	c.mu.Unlock()
	full.send()
	return backlog
}

// write returns the writes of many sockets, if they are now due.
func (c *conn) write(data []byte) *bulk {
	if c.closed || c.finishing {
		return nil
	}
	if len(c.out)+c.writing == 0 && !c.queued {
		if full, taken := c.enqueue(data); taken {
			return full
		}
		if data = data[c.writeDirect(data):]; len(data) == 0 || c.closed {
			return nil
		}
	}
	c.out = append(c.out, data...)
	c.push()
	return nil
}

func (c *conn) Flush() {
	if c.poller != nil {
		c.poller.Flush()
	}
}

// FlushSoon leaves it to the poller's next flush.
func (*conn) FlushSoon() {}

func (c *conn) Backlog() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.out) + c.writing
}

// writeDirect returns how much the kernel took at once.
func (c *conn) writeDirect(data []byte) int {
	if !c.direct.isUsable() || len(data) == 0 {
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
	if c.writing > 0 || c.queued || c.closed {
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
