//go:build !linux

package socket

import (
	"errors"
	"net"
)

// Without epoll, every socket is read and written by goroutines of its own.
type (
	batches    struct{}
	descriptor struct{}
)

func (*Poller) take(*conn) bool { return false }

func descriptorOf(net.Conn) *descriptor { return nil }

func (*descriptor) write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (*descriptor) watch(_, _ bool) bool { return false }

func (*descriptor) release() bool { return false }

// Quiet returns conn, which only Linux has a cheaper way to use.
func Quiet(conn net.Conn) net.Conn { return conn }
