// Package pebble runs a local certificate authority, for tests of ACME.
//
//	authority := pebble.Start(t, 443)
package pebble

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Authority runs until it is closed or the test ends.
type Authority struct {
	*httptest.Server
	// Directory is the URL for --acme-directory. The Server's certificate vouches for it.
	Directory string
	// Root vouches for the certificates that the authority issues.
	Root *x509.Certificate
}

// Start starts an authority that checks every name on that port of 127.0.0.1.
func Start(tb testing.TB, port int) Authority {
	tb.Setenv("PEBBLE_VA_NOSLEEP", "1")
	tb.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: 90 * 24 * 3600}})
	checker := va.New(quiet, 0, port, false, startResolver(tb), store)
	front := wfe.New(quiet, store, checker, issuer, nil, false, false, 1, 1)
	server := httptest.NewTLSServer(front.Handler())
	tb.Cleanup(server.Close)
	return Authority{Server: server, Directory: server.URL + wfe.DirectoryPath, Root: issuer.GetRootCert(0).Cert}
}

// startResolver answers every name with 127.0.0.1.
func startResolver(tb testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	server := &dns.Server{Listener: listener, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = server.ActivateAndServe() }()
	tb.Cleanup(func() { _ = server.Shutdown() })
	return listener.Addr().String()
}
