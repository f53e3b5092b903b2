package gateway_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// certificate is a self-signed one for 127.0.0.1, in files.
type certificate struct {
	path, keyPath string
	roots         *x509.CertPool
}

func newCertificate(t *testing.T) certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testkit.Must(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "127.0.0.1"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	testkit.Must(t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	testkit.Must(t, err)
	c := certificate{writePEM(t, "CERTIFICATE", signed), writePEM(t, "PRIVATE KEY", keyBytes), x509.NewCertPool()}
	parsed, err := x509.ParseCertificate(signed)
	testkit.Must(t, err)
	c.roots.AddCert(parsed)
	return c
}

func writePEM(t *testing.T, kind string, der []byte) string {
	path := filepath.Join(t.TempDir(), "file.crt")
	testkit.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	return path
}

func (c certificate) flags() []string { return []string{"--tls-cert", c.path, "--tls-key", c.keyPath} }

func handshake(address, name string, roots *x509.CertPool) error {
	conn, err := tls.Dial("tcp", address, &tls.Config{RootCAs: roots, ServerName: name})
	if err != nil {
		return err
	}
	return conn.Close()
}

func playOver(t *testing.T, p puppet, trusted certificate) {
	t.Helper()
	p.do("puppet.trust", trusted.path)
	p.do("client.login_as_guest")
	p.do("client.join", "lobby")
	p.do("client.leave")
}

func TestGodotPlaysOverTLSAndNamesItAsACause(t *testing.T) {
	t.Parallel()
	own := newCertificate(t)
	s := stack.Serve(t, stack.Options{Flags: own.flags()})
	p := startPuppet(t, s.URL, testkit.Godot{AllowErrors: append(testkit.RefusedHandshake(), "TLS handshake error", "mbedtls error", "Invalid")})
	holds(t, p.expect("tls_failed", "client.login_as_guest").Message, "trusted_certificate")
	p.do("puppet.trust", newCertificate(t).path)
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
	s := stack.Split(t, stack.Options{GatewayFlags: own.flags()})
	p := startPuppet(t, s.URL, testkit.Godot{})
	playOver(t, p, own)

	s.Game.Stop()
	address := testkit.ReserveAddress(t)
	s.AddGameServer(append(own.flags(), "--listen", address, "--public-url", "wss://"+address)...)
	p.do("client.join", "lobby")
	testkit.Eventually(t, "no relay", func() bool {
		_, metrics := s.Get(s.Gateway.AdminURL + "/metrics")
		return strings.Contains(metrics, "tickhall_gateway_relays 0")
	})
}

func TestARenewedCertificateIsServedWithNoRestart(t *testing.T) {
	t.Parallel()
	old, renewed := newCertificate(t), newCertificate(t)
	s := stack.Serve(t, stack.Options{Flags: old.flags()})
	testkit.Must(t, os.Rename(renewed.path, old.path))
	testkit.Eventually(t, "the half-done renewal to be noticed", func() bool {
		testkit.Must(t, handshake(s.Gateway.Address, "", old.roots))
		return strings.Contains(s.Log(), "keeping the last good certificate")
	})
	key, err := os.ReadFile(renewed.keyPath)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(old.keyPath, []byte("\uFEFF"+strings.ReplaceAll(string(key), "\n", "\r\n")), 0o600))
	testkit.Eventually(t, "the new certificate", func() bool { return handshake(s.Gateway.Address, "", renewed.roots) == nil })
}
