package certs

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// ACME says which certificates to obtain, and from whom.
type ACME struct {
	Domains []string
	// Email is given to the authority. It may be empty.
	Email string
	// Directory is the authority's URL. Empty means Let's Encrypt.
	Directory string
	// RootPath names a PEM file that vouches for a private authority. It may be empty.
	RootPath string
	// CacheDir keeps the account key and the certificates over restarts.
	CacheDir string
}

// FromACME obtains each certificate at its first handshake, and renews it in
// time. The authority checks the listener itself (TLS-ALPN-01), on port 443.
func FromACME(settings ACME, log *slog.Logger) (*tls.Config, error) {
	// The whitelist would drop a name that it cannot read, and say nothing.
	settings.Domains = slices.Clone(settings.Domains)
	for i, typed := range settings.Domains {
		if settings.Domains[i] = strings.ToLower(strings.TrimSpace(typed)); settings.Domains[i] == "" || strings.ContainsAny(settings.Domains[i], "/:*_ ") {
			return nil, fmt.Errorf("--acme-domains has %q; give bare names, as in play.example.com", typed)
		}
	}
	client := &acme.Client{DirectoryURL: settings.Directory}
	if settings.RootPath != "" {
		root, err := readPEM(settings.RootPath)
		if err != nil {
			return nil, fmt.Errorf("cannot read the ACME authority's certificate: %w", err)
		}
		roots := x509.NewCertPool()
		if !roots.AppendCertsFromPEM(root) {
			return nil, fmt.Errorf("%s holds no PEM certificate", settings.RootPath)
		}
		client.HTTPClient = &http.Client{Transport: &http.Transport{
			TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		}}
	}
	manager := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(settings.Domains...),
		Cache:      autocert.DirCache(settings.CacheDir),
		Email:      settings.Email,
		Client:     client,
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS12,
		NextProtos: []string{"http/1.1", acme.ALPNProto},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			certificate, err := manager.GetCertificate(hello)
			if err != nil && slices.Contains(settings.Domains, hello.ServerName) {
				log.Warn("ACME gave no certificate; check that the name leads to this server, on port 443",
					"domain", hello.ServerName, "error", err)
			}
			return certificate, err
		},
	}, nil
}
