package gateway_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func newCertificate(t *testing.T) testkit.Certificate {
	made, err := testkit.WriteCertificate(t.TempDir())
	testkit.Must(t, err)
	return made
}

func writePEM(t *testing.T, kind string, der []byte) string {
	path := filepath.Join(t.TempDir(), "file.crt")
	testkit.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	return path
}

func handshake(address, name string, roots *x509.CertPool) error {
	conn, err := tls.Dial("tcp", address, &tls.Config{RootCAs: roots, ServerName: name})
	if err != nil {
		return err
	}
	return conn.Close()
}

func playOver(t *testing.T, p puppet, trusted testkit.Certificate) {
	t.Helper()
	p.do("puppet.trust", trusted.Path)
	p.do("client.login_as_guest")
	p.do("client.join", "lobby")
	p.do("client.leave")
}

func TestGodotPlaysOverTLSAndNamesItAsACause(t *testing.T) {
	t.Parallel()
	own := newCertificate(t)
	s := stack.Serve(t, stack.Options{Flags: own.Flags()})
	p := startPuppet(t, s.URL, testkit.Godot{AllowErrors: append(testkit.RefusedHandshake(), "TLS handshake error", "mbedtls error", "Invalid")})
	holds(t, p.expect("tls_failed", "client.login_as_guest").Message, "trusted_certificate")
	p.do("puppet.trust", newCertificate(t).Path)
	p.expect("tls_failed", "client.login_as_guest")
	playOver(t, p, own)

	p.do("client.set", "url", "ws://"+s.Gateway.Address)
	holds(t, p.expect("tls_failed", "client.login_as_guest").Message, "with wss://")
	p.do("client.set", "url", "wss"+strings.TrimPrefix(s.Gateway.AdminURL, "http"))
	holds(t, p.expect("tls_failed", "client.login_as_guest").Message, "use ws://")
}

func TestGodotPlaysOverTLSThroughTheRelayAndPastIt(t *testing.T) {
	t.Parallel()
	own := newCertificate(t)
	s := stack.Split(t, stack.Options{GatewayFlags: own.Flags()})
	p := startPuppet(t, s.URL, testkit.Godot{})
	playOver(t, p, own)

	s.Game.Stop()
	address := testkit.ReserveAddress(t)
	s.AddGameServer(append(own.Flags(), "--listen", address, "--public-url", "wss://"+address)...)
	p.do("client.join", "lobby")
	testkit.Eventually(t, "no relay", func() bool {
		_, metrics := s.Get(s.Gateway.AdminURL + "/metrics")
		return strings.Contains(metrics, "tickhall_gateway_relays 0")
	})
}

func TestARenewedCertificateIsServedWithNoRestart(t *testing.T) {
	t.Parallel()
	old, renewed := newCertificate(t), newCertificate(t)
	s := stack.Serve(t, stack.Options{Flags: old.Flags()})
	testkit.Must(t, os.Rename(renewed.Path, old.Path))
	testkit.Eventually(t, "the half-done renewal to be noticed", func() bool {
		testkit.Must(t, handshake(s.Gateway.Address, "", old.Roots))
		return strings.Contains(s.Log(), "keeping the last good certificate")
	})
	key, err := os.ReadFile(renewed.KeyPath)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(old.KeyPath, []byte("\uFEFF"+strings.ReplaceAll(string(key), "\n", "\r\n")), 0o600))
	testkit.Eventually(t, "the new certificate", func() bool { return handshake(s.Gateway.Address, "", renewed.Roots) == nil })
}
