package gateway_test

import (
	"crypto/x509"
	"net/netip"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/pebble"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

const domain = "play.tickhall.test"

func TestACertificateIsObtainedByACMEAndKept(t *testing.T) {
	address := testkit.ReserveAddress(t)
	authority := pebble.Start(t, int(netip.MustParseAddrPort(address).Port()))
	roots := x509.NewCertPool()
	roots.AddCert(authority.Root)

	s := stack.Serve(t, stack.Options{Flags: []string{
		"--listen", address, "--acme-domains", domain, "--acme-directory", authority.Directory,
		"--acme-root", writePEM(t, "CERTIFICATE", authority.Certificate().Raw),
	}})
	testkit.Must(t, handshake(address, domain, roots))
	if handshake(address, "other.tickhall.test", roots) == nil {
		t.Error("a name that was not listed got a certificate")
	}
	authority.Close()
	s.Gateway.Restart()
	testkit.Must(t, handshake(address, domain, roots))
}
