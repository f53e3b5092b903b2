//go:build !linux

package socket

import (
	"errors"
	"net"
)

// Without epoll, every socket is read and written by goroutines of its own.
type (
	batch      struct{}
	descriptor struct{}
)

func (*batch) take(*Socket) bool { return false }

// Len returns how many sockets are read in batches.
func (*batch) Len() int { return 0 }

func descriptorOf(net.Conn) *descriptor { return nil }

func (*descriptor) write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (*descriptor) watchWritable(bool) bool { return false }

func (*descriptor) release() bool { return false }

// Quiet returns conn, which only Linux has a cheaper way to use.
func Quiet(conn net.Conn) net.Conn { return conn }
