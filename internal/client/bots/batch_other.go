//go:build !linux

package bots

import (
	"context"
	"net"
)

// Without epoll, the runtime wakes each socket's reader.
type batch struct{}

func newBatch() (*batch, error) { return &batch{}, nil }

func (*batch) dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}

func (*batch) wakeReaders() {}

func (*batch) close() {}
