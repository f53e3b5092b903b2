package socket

import (
	"crypto/tls"
	"net"
	"time"
)

// Transport carries the bytes of one socket: a connection of its own, or a stream of a trunk.
// Its methods are safe for concurrent use, and only Serve blocks.
type Transport interface {
	// Serve gives what comes in to the receiver, and returns when the transport has ended, from either side.
	Serve(receiver Receiver)
	// Write sends or copies data, and returns the Backlog. A flush must follow.
	Write(data []byte) (backlog int)
	// Flush sends what was written. FlushSoon may wait, so that many sockets share one system call: on a trunk
	// for a millisecond, and in a batch until the Poller is flushed.
	Flush()
	FlushSoon()
	// Backlog returns how many bytes wait for the other side to take them.
	Backlog() int
	// Pause makes the other side wait until Resume. What is already on its way still comes.
	Pause()
	Resume()
	// Batch allows reading in batches, while at least so many sockets allow it. That delays
	// what comes in by up to BatchInterval.
	Batch(from int)
	// Finish ends the transport once its backlog is sent, and Abort at once.
	Finish()
	Abort()
}

// Receiver is what a Transport reports to. It must not block.
type Receiver interface {
	// Receive gets the next bytes, which are valid until it returns.
	Receive(data []byte, now time.Time)
	// CaughtUp follows Receive once no more is at hand. In a batch, that is after every socket was read.
	CaughtUp()
	// Drained says that the backlog is gone. It must not call the same transport.
	Drained()
}

// NewTransport takes over a connection. The poller may be nil if Batch is never called.
func NewTransport(raw net.Conn, poller *Poller) Transport {
	if encrypted, ok := raw.(*tls.Conn); ok {
		if under, ok := encrypted.NetConn().(*underlay); ok {
			return newSecured(encrypted, under, newConn(under.Conn, poller))
		}
	}
	return newConn(raw, poller)
}

// keptBuffer is the largest buffer that a socket keeps while it is not needed.
const keptBuffer = 16 << 10

// Unwritten returns what follows the written bytes of a buffer. It copies a short rest, which would pin a large buffer for good.
func Unwritten(buffer []byte, written int) []byte {
	if rest := buffer[written:]; len(rest) <= keptBuffer {
		return append(emptied(buffer), rest...)
	}
	return buffer[written:]
}

func emptied(buffer []byte) []byte {
	if cap(buffer) > keptBuffer {
		return nil
	}
	return buffer[:0]
}
