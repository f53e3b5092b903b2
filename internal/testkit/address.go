package testkit

import (
	"fmt"
	"syscall"
	"testing"
)

// ReserveAddress returns a loopback host:port on which nothing listens. Until the test ends, Linux
// gives that port to no other listener or connection, so a server can start late or start again on it.
func ReserveAddress(tb testing.TB) string {
	tb.Helper()
	address, socket, err := reserveAddress()
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, syscall.Close(socket)) })
	return address
}

// reserveAddress holds a port with a socket that is bound and does not listen. A server may share
// the port if it sets SO_REUSEADDR too, as Go, Godot, Postgres and nginx do.
func reserveAddress() (address string, socket int, err error) {
	socket, err = syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return "", 0, fmt.Errorf("opening a socket: %w", err)
	}
	syscall.CloseOnExec(socket)
	port, err := bindAnyPort(socket)
	if err != nil {
		_ = syscall.Close(socket)
		return "", 0, fmt.Errorf("reserving a port: %w", err)
	}
	return fmt.Sprintf("127.0.0.1:%d", port), socket, nil
}

func bindAnyPort(socket int) (int, error) {
	if err := syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
		return 0, err
	}
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return 0, err
	}
	bound, err := syscall.Getsockname(socket)
	if err != nil {
		return 0, err
	}
	return bound.(*syscall.SockaddrInet4).Port, nil
}
