package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"
)

// Certificate is a self-signed one for 127.0.0.1, in files.
type Certificate struct {
	Path, KeyPath string
	Roots         *x509.CertPool
}

// WriteCertificate makes a certificate in a folder.
func WriteCertificate(dir string) (Certificate, error) {
	c := Certificate{filepath.Join(dir, "server.crt"), filepath.Join(dir, "server.key"), x509.NewCertPool()}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return c, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "127.0.0.1"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	keyBytes, keyErr := x509.MarshalPKCS8PrivateKey(key)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	c.Roots.AppendCertsFromPEM(text)
	return c, errors.Join(signErr, keyErr, os.WriteFile(c.Path, text, 0o600),
		os.WriteFile(c.KeyPath, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}), 0o600))
}

// Flags returns the flags with which a service uses the certificate.
func (c Certificate) Flags() []string { return []string{"--tls-cert", c.Path, "--tls-key", c.KeyPath} }
