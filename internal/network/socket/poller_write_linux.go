package socket

import "slices"

// maxQueued is the largest write that waits for others. A larger one is worth a call of its own.
const maxQueued = 4 << 10

// enqueue takes a write of an idle socket, if that is in a batch. It returns a bulk that this has filled, for the caller to send.
func (c *conn) enqueue(data []byte) (full *bulk, taken bool) {
	if c.direct.owner == nil || len(data) > maxQueued {
		return nil, false
	}
	c.queued = true
	p := c.poller
	p.queueing.Lock()
	defer p.queueing.Unlock()
	if p.queue == nil {
		p.queue = takeBulk()
	}
	b := p.queue
	b.bytes = append(b.bytes, data...)
	b.jobs = append(b.jobs, job{conn: c, fd: c.direct.fd, data: b.bytes[len(b.bytes)-len(data):]})
	if len(b.jobs) < bulkSize {
		return nil, true
	}
	p.queue = nil
	return b, true
}

// Flush sends what was written to the sockets that are in batches. Each pass does that too.
func (p *Poller) Flush() {
	p.queueing.Lock()
	b := p.queue
	p.queue = nil
	p.queueing.Unlock()
	b.send()
}

// send must be called with no conn's lock. It does nothing for a nil bulk.
func (b *bulk) send() {
	if b == nil {
		return
	}
	b.run(bulkWrite, send)
	for i := range b.jobs {
		b.jobs[i].conn.sent(&b.jobs[i])
	}
	b.free()
}

func (c *conn) sent(j *job) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queued = false
	switch {
	case c.closed:
		c.closeIfUnused()
	case j.err != nil && !mustWait(j.err):
		c.abort()
	case j.count < len(j.data) || len(c.out) > 0 || c.finishing:
		c.out = slices.Insert(c.out, 0, j.data[j.count:]...)
		c.push()
	}
}
