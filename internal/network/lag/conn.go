package lag

import (
	"bytes"
	"net"
	"sync/atomic"
	"time"
)

const (
	// A direction holds at most packetsInFlight packets of packetSize. Then its sender waits, as
	// it would for TCP's window.
	packetsInFlight = 256
	packetSize      = 32 << 10
	// linger is how long after Close a peer that does not read can keep the connection open.
	linger = 5 * time.Second
)

// Conn delays both directions of inner, with delays that seed decides. Deadlines work as usual.
// What was written before Close is still delivered.
func (l Link) Conn(inner net.Conn, seed uint64) net.Conn {
	// The user holds one end of a pipe, which brings deadlines with it.
	near, far := net.Pipe()
	c := &conn{Conn: near, inner: inner}
	go func() {
		c.carry(far, inner, l.Path(seed))
		_ = far.Close()
	}()
	go func() {
		c.carry(inner, far, l.Path(^seed))
		_ = inner.Close()
	}()
	return c
}

// Spare ends the delay of a connection, also under TLS. It ignores one that has none.
func Spare(delayed net.Conn) {
	switch c := delayed.(type) {
	case *conn:
		c.spared.Store(true)
	case interface{ NetConn() net.Conn }:
		Spare(c.NetConn())
	}
}

type conn struct {
	net.Conn
	inner  net.Conn
	spared atomic.Bool
}

func (c *conn) LocalAddr() net.Addr  { return c.inner.LocalAddr() }
func (c *conn) RemoteAddr() net.Addr { return c.inner.RemoteAddr() }

func (c *conn) Close() error {
	// Without a limit, a peer that has stopped reading would hold inner open for ever.
	_ = c.inner.SetWriteDeadline(time.Now().Add(linger))
	return c.Conn.Close()
}

type packet struct {
	data    []byte
	arrival time.Time
}

// carry copies from source to target along path, and returns when source has ended and all of it
// has arrived. Once target fails, the rest is dropped.
func (c *conn) carry(target, source net.Conn, path *Path) {
	inFlight := make(chan packet, packetsInFlight)
	go func() {
		defer close(inFlight)
		buffer := make([]byte, packetSize)
		for {
			n, err := source.Read(buffer)
			// The end of the stream takes its time too, as an empty packet.
			inFlight <- packet{bytes.Clone(buffer[:n]), path.Arrival(time.Now())}
			if err != nil {
				return
			}
		}
	}()
	var err error
	for p := range inFlight {
		if err != nil {
			continue
		}
		if !c.spared.Load() {
			time.Sleep(time.Until(p.arrival))
		}
		if len(p.data) > 0 {
			_, err = target.Write(p.data)
		}
	}
}
