package gateway_test

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// keepAlive makes one request, and returns its connection, still open, or nil if it got no answer.
func keepAlive(t *testing.T, address string) net.Conn {
	conn, err := net.Dial("tcp", address)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	testkit.Must(t, conn.SetDeadline(time.Now().Add(testkit.Patience)))
	fmt.Fprint(conn, "GET /healthz HTTP/1.1\r\nHost: tickhall\r\n\r\n")
	if status, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, "200") {
		return nil
	}
	return conn
}

func TestIdleConnectionsCountAgainstAnAddressUnlessItIsATrustedProxy(t *testing.T) {
	t.Parallel()
	for want, flags := range map[int][]string{
		70:  {"--limit-sockets", "70", "--trusted-proxies", "192.0.2.1"},
		64:  {"--limit-sockets", "4"},
		100: {"--limit-sockets", "4", "--trusted-proxies", "127.0.0.1"},
	} {
		wantHeld(t, stack.Serve(t, stack.Options{RateLimits: true, Flags: flags}).Gateway.Address, want)
		wantHeld(t, stack.Split(t, stack.Options{GameFlags: append(flags, "--public-url", "ws://127.0.0.1")}).Game.Address, want)
	}
}

func wantHeld(t *testing.T, address string, want int) {
	t.Helper()
	var held []net.Conn
	for range 100 {
		if conn := keepAlive(t, address); conn != nil {
			held = append(held, conn)
		}
	}
	if len(held) != want {
		t.Fatalf("the address holds %d connections, want %d", len(held), want)
	}
	testkit.Must(t, held[0].Close())
	testkit.Eventually(t, "a closed connection to stop counting", func() bool { return keepAlive(t, address) != nil })
}
