package main

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/bench/internal/bare"
)

// lightSocket is a WebSocket that no goroutine waits on. It takes only what Tickhall and the baselines send: whole frames.
type lightSocket struct {
	// mu keeps a closed descriptor's number, which is soon another's, from being used.
	mu sync.Mutex
	// conn is polled, or TLS on top of it.
	conn    net.Conn
	polled  *polledConn
	in, out []byte
}

// polledConn is an ordinary connection until its socket is taken. Then a read never waits.
type polledConn struct {
	net.Conn
	socket          bare.Socket
	taken, isClosed bool
	// isEmpty spares the call that would only confirm it.
	isEmpty bool
}

func (c *polledConn) Read(buffer []byte) (count int, err error) {
	switch {
	case !c.taken:
		// A byte at a time, so that the handshake's reader keeps no frame.
		return c.Conn.Read(buffer[:1])
	case c.isClosed:
		return 0, net.ErrClosed
	case !c.isEmpty:
		count, err = c.socket.Read(buffer)
	}
	if c.isEmpty = count < len(buffer); count == 0 && err == nil {
		return 0, os.ErrDeadlineExceeded
	}
	return count, err
}

func (c *polledConn) Write(data []byte) (int, error) {
	switch {
	case !c.taken:
		return c.Conn.Write(data)
	case c.isClosed:
		return 0, net.ErrClosed
	default:
		return c.socket.Write(data)
	}
}

func dialLight(ctx context.Context, url string, trust *tls.Config) (*lightSocket, error) {
	polled := &polledConn{}
	dialer := websocket.Dialer{TLSClientConfig: trust, NetDialContext: func(ctx context.Context, network, address string) (_ net.Conn, err error) {
		polled.Conn, err = new(net.Dialer).DialContext(ctx, network, address)
		return polled, err
	}}
	upgraded, _, err := dialer.DialContext(ctx, url, nil) //nolint:bodyclose // An upgrade has no body.
	if err != nil {
		return nil, err
	}
	polled.socket, err = bare.Take(polled.Conn)
	polled.taken = true
	return &lightSocket{conn: upgraded.NetConn(), polled: polled}, err
}

// read gives take each frame that has come.
func (s *lightSocket) read(take func(frame []byte) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for s.polled.isEmpty = false; err == nil; {
		var count int
		s.in = slices.Grow(s.in, 512)
		count, err = s.conn.Read(s.in[len(s.in):cap(s.in)])
		s.in = s.in[:len(s.in)+count]
	}
	rest := s.in
	for start, end := frameIn(rest); end <= len(rest); start, end = frameIn(rest) {
		if rest[0]&0x0f == websocket.CloseMessage {
			return io.EOF
		}
		if err := take(rest[start:end]); err != nil {
			return err
		}
		rest = rest[end:]
	}
	if s.in = append(s.in[:0], rest...); errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	}
	return err
}

// frameIn returns where the first frame's payload is. The end is past the data if the frame is not whole.
func frameIn(data []byte) (start, end int) {
	switch {
	case len(data) >= 2 && data[1] < 126:
		return 2, 2 + int(data[1])
	case len(data) >= 4 && data[1] == 126:
		return 4, 4 + int(binary.BigEndian.Uint16(data[2:]))
	case len(data) >= 10:
		return 10, 10 + int(binary.BigEndian.Uint64(data[2:]))
	default:
		return 0, len(data) + 1
	}
}

// write sends a frame of at most 125 bytes, with a mask of zero.
func (s *lightSocket) write(payload []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out = append(append(s.out[:0], 0x82, 0x80|byte(len(payload)), 0, 0, 0, 0), payload...)
	_, err := s.conn.Write(s.out)
	return err
}

func (s *lightSocket) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.polled.isClosed = true
	s.polled.socket.Close()
}
