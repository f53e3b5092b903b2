package socket

import (
	"crypto/tls"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"
)

// maxUnasked bounds what TLS sends by itself to a client that does not read, such as answers to key updates.
const maxUnasked = 16 << 10

// NewTLSListener is tls.NewListener, whose connections can be written without blocking and read in batches.
func NewTLSListener(inner net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(underlayListener{inner}, config)
}

type underlayListener struct{ net.Listener }

func (l underlayListener) Accept() (net.Conn, error) {
	raw, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &underlay{Conn: raw}, nil
}

// underlay is what crypto/tls takes for the network. It is that, until a secured takes over. From
// then on it never blocks, and TLS only turns bytes into other bytes.
type underlay struct {
	net.Conn
	owner *secured
}

func (u *underlay) NetConn() net.Conn { return u.Conn }

func (u *underlay) Read(buffer []byte) (int, error) {
	s := u.owner
	if s == nil {
		return u.Conn.Read(buffer)
	}
	if len(s.unread) == 0 {
		return 0, os.ErrDeadlineExceeded // After a timeout, TLS keeps the part of a record that it has.
	}
	count := copy(buffer, s.unread)
	s.unread = s.unread[count:]
	return count, nil
}

func (u *underlay) Write(data []byte) (int, error) {
	s := u.owner
	if s == nil {
		return u.Conn.Write(data)
	}
	if s.conn.Write(data) > 0 && s.writers.Load() == 0 && s.unasked.Add(int64(len(data))) > maxUnasked {
		s.conn.Abort()
	}
	return len(data), nil
}

// SetWriteDeadline keeps the last alert of TLS from failing a backlog that is still being written.
func (u *underlay) SetWriteDeadline(deadline time.Time) error {
	if u.owner != nil {
		return nil
	}
	return u.Conn.SetWriteDeadline(deadline)
}

// secured is a conn with TLS on top. It is that conn's Receiver.
type secured struct {
	*conn
	Receiver
	tls     *tls.Conn
	unread  []byte
	writers atomic.Int32
	unasked atomic.Int64
}

func newSecured(encrypted *tls.Conn, under *underlay, c *conn) *secured {
	under.owner = &secured{conn: c, tls: encrypted}
	return under.owner
}

func (s *secured) Serve(receiver Receiver) {
	s.Receiver = receiver
	s.Receive(nil, time.Now()) // TLS may have read past the upgrade.
	s.CaughtUp()
	s.conn.Serve(s)
}

func (s *secured) Receive(data []byte, now time.Time) {
	buffer := largeBuffers.Get().(*[largeRead]byte)
	defer largeBuffers.Put(buffer)
	for s.unread = data; ; {
		count, err := s.tls.Read(buffer[:])
		if count > 0 {
			s.Receiver.Receive(buffer[:count], now)
		}
		if err != nil {
			if s.unread = nil; !errors.Is(err, os.ErrDeadlineExceeded) {
				s.Abort()
			}
			return
		}
	}
}

func (s *secured) Write(data []byte) int {
	s.writers.Add(1)
	defer s.writers.Add(-1)
	_, _ = s.tls.Write(data) // It fails only once the connection is ending.
	return s.Backlog()
}

func (s *secured) Finish() {
	_ = s.tls.CloseWrite()
	s.conn.Finish()
}

func (s *secured) Abort() {
	_ = s.tls.CloseWrite()
	s.conn.Abort()
}
