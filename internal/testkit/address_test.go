package testkit_test

import (
	"errors"
	"net"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAReservedAddressRefusesUntilItsServerStartsAndAfterItStops(t *testing.T) {
	address := testkit.ReserveAddress(t)
	for range 2 {
		if _, err := net.Dial("tcp", address); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Fatalf("with no server, dialling gave %v", err)
		}
		server, err := net.Listen("tcp", address)
		testkit.Must(t, err)
		conn, err := net.Dial("tcp", address)
		testkit.Must(t, err)
		testkit.Must(t, errors.Join(conn.Close(), server.Close()))
	}
}

// Linux draws from about 7,000 ports, so were these 100 not held, about 70 draws would hit one.
func TestAReservedPortGoesToNoOtherListener(t *testing.T) {
	reserved := map[string]bool{}
	for range 100 {
		reserved[testkit.ReserveAddress(t)] = true
	}
	for range 5000 {
		other, err := net.Listen("tcp", "127.0.0.1:0")
		testkit.Must(t, err)
		testkit.Must(t, other.Close())
		if reserved[other.Addr().String()] {
			t.Fatalf("%s was given away", other.Addr())
		}
	}
}
