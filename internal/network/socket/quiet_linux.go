package socket

import (
	"cmp"
	"errors"
	"io"
	"net"
	"syscall"
)

// Quiet returns a connection that costs less CPU where packets are small and far apart. An
// ordinary read or write wakes the scheduler's monitor thread, which takes longer than the call itself.
func Quiet(conn net.Conn) net.Conn {
	plain, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := plain.SyscallConn()
	if err != nil {
		return conn
	}
	return &quietConn{conn, newTransfer(raw.Read, receive), newTransfer(raw.Write, send)}
}

// quietConn takes one reader and one writer at a time.
type quietConn struct {
	net.Conn
	in, out *transfer
}

func (c *quietConn) Read(buffer []byte) (int, error) {
	count, err := c.in.do(buffer)
	if count == 0 && err == nil && len(buffer) > 0 {
		return 0, io.EOF
	}
	return count, err
}

func (c *quietConn) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		var count int
		count, err = c.out.do(data[written:])
		written += count
	}
	return written, err
}

// transfer repeats a system call whenever the socket is ready, until it need not wait.
type transfer struct {
	whenReady func(attempt func(fd uintptr) bool) error
	// attempt is bound once and passes its values here, so that a transfer allocates nothing.
	attempt func(fd uintptr) bool
	data    []byte
	count   int
	err     error
}

func newTransfer(whenReady func(func(uintptr) bool) error, call func(fd int, data []byte) (int, error)) *transfer {
	t := &transfer{whenReady: whenReady}
	t.attempt = func(fd uintptr) bool {
		t.count, t.err = call(int(fd), t.data)
		for errors.Is(t.err, syscall.EINTR) {
			t.count, t.err = call(int(fd), t.data)
		}
		return !mustWait(t.err)
	}
	return t
}

func (t *transfer) do(data []byte) (int, error) {
	t.data, t.count, t.err = data, 0, nil
	closed := t.whenReady(t.attempt)
	t.data = nil
	return t.count, cmp.Or(closed, t.err)
}
