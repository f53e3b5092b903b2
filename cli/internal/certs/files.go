// Package certs makes the TLS configuration of a public listener, from
// certificate files or by ACME.
package certs

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// recheckEvery bounds how often handshakes read the files.
const recheckEvery = time.Second

// FromFiles serves the PEM certificate and key at the two paths, and follows
// changes to them. While they do not make a pair, as in the middle of a
// renewal, it goes on with the last pair that did.
func FromFiles(certificatePath, keyPath string, log *slog.Logger) (*tls.Config, error) {
	pair := &filePair{certificatePath: certificatePath, keyPath: keyPath, log: log, checked: time.Now()}
	if err := pair.load(); err != nil {
		return nil, err
	}
	return &tls.Config{GetCertificate: pair.get, NextProtos: []string{"http/1.1"}, MinVersion: tls.VersionTLS12}, nil
}

type filePair struct {
	certificatePath, keyPath string
	log                      *slog.Logger

	mu       sync.Mutex
	checked  time.Time
	loaded   []byte
	current  *tls.Certificate
	reported string
}

func (p *filePair) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.checked) < recheckEvery {
		return p.current, nil
	}
	p.checked = time.Now()
	if err := p.load(); err != nil && err.Error() != p.reported {
		p.reported = err.Error()
		p.log.Warn("keeping the last good certificate", "error", err)
	}
	return p.current, nil
}

func (p *filePair) load() error {
	certificate, certificateErr := readPEM(p.certificatePath)
	key, keyErr := readPEM(p.keyPath)
	if err := errors.Join(certificateErr, keyErr); err != nil {
		return fmt.Errorf("cannot read the TLS certificate: %w", err)
	}
	if p.current != nil && bytes.Equal(certificate, p.loaded) {
		return nil
	}
	pair, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return fmt.Errorf("%s and %s are not a PEM certificate and its key: %w", p.certificatePath, p.keyPath, err)
	}
	p.loaded, p.current, p.reported = certificate, &pair, ""
	p.log.Info("loaded the certificate", "names", pair.Leaf.DNSNames, "expires", pair.Leaf.NotAfter)
	if time.Now().After(pair.Leaf.NotAfter) {
		p.log.Warn("the certificate has expired, so clients will refuse it; renew it", "file", p.certificatePath)
	}
	return nil
}

func readPEM(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}
