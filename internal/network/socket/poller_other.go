//go:build !linux

package socket

import (
	"errors"
	"net"
)

// Without epoll, every socket is read and written by goroutines of its own.
type (
	batches    struct{}
	bulk       struct{}
	descriptor struct{}
)

func (*Poller) take(*conn) bool { return false }

// Flush has nothing to do.
func (*Poller) Flush() {}

func (*conn) enqueue([]byte) (full *bulk, taken bool) { return nil, false }

func (*bulk) send() {}

func (*descriptor) borrow(net.Conn) {}

func (*descriptor) isUsable() bool { return false }

func (*descriptor) write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (*descriptor) watch(_, _ bool) bool { return false }

func (*descriptor) release() bool { return false }

// Quiet returns conn, which only Linux has a cheaper way to use.
func Quiet(conn net.Conn) net.Conn { return conn }
