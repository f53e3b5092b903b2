//go:build !linux

package bare

import (
	"errors"
	"net"
)

// Take fails.
func Take(conn net.Conn) (Socket, error) { return 0, errors.Join(errors.ErrUnsupported, conn.Close()) }

// Read fails.
func (Socket) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// Write fails.
func (Socket) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

// Close does nothing.
func (Socket) Close() {}
