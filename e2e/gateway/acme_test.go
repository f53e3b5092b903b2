package gateway_test

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

const domain = "play.tickhall.test"

// startResolver answers every name with 127.0.0.1.
func startResolver(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	server := &dns.Server{Listener: listener, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = server.ActivateAndServe() }()
	t.Cleanup(func() { _ = server.Shutdown() })
	return listener.Addr().String()
}

func TestACertificateIsObtainedByACMEAndKept(t *testing.T) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	address := testkit.FreeAddress(t)
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: 90 * 24 * 3600}})
	checker := va.New(quiet, 0, int(netip.MustParseAddrPort(address).Port()), false, startResolver(t), store)
	front := wfe.New(quiet, store, checker, issuer, nil, false, false, 1, 1)
	authority := httptest.NewTLSServer(front.Handler())
	t.Cleanup(authority.Close)
	roots := x509.NewCertPool()
	roots.AddCert(issuer.GetRootCert(0).Cert)

	s := stack.Serve(t, stack.Options{Flags: []string{
		"--listen", address, "--acme-domains", domain, "--acme-directory", authority.URL + wfe.DirectoryPath,
		"--acme-root", writePEM(t, "CERTIFICATE", authority.Certificate().Raw),
	}})
	must(t, handshake(address, domain, roots))
	if handshake(address, "other.tickhall.test", roots) == nil {
		t.Error("a name that was not listed got a certificate")
	}
	authority.Close()
	s.Gateway.Restart()
	must(t, handshake(address, domain, roots))
}
