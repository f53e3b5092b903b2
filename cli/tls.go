package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/tickhall/tickhall/cli/internal/certs"
	"github.com/tickhall/tickhall/internal/config/datadir"
)

// tlsFlags put TLS on a listener that players reach.
type tlsFlags struct {
	TLSCert       string   `name:"tls-cert" placeholder:"FILE" help:"Serve wss with this PEM certificate chain, reloaded when it changes."`
	TLSKey        string   `name:"tls-key" placeholder:"FILE" help:"The certificate's PEM key."`
	ACMEDomains   []string `name:"acme-domains" placeholder:"NAME" help:"Serve wss with certificates obtained for these names, accepting the authority's terms. Port 443 must lead here."`
	ACMEEmail     string   `name:"acme-email" placeholder:"ADDRESS" help:"Your address, for the authority."`
	ACMEDirectory string   `name:"acme-directory" placeholder:"URL" help:"An authority other than Let's Encrypt."`
	ACMERoot      string   `name:"acme-root" placeholder:"FILE" help:"The PEM certificate that vouches for a private authority."`
}

// config returns nil when no flag asks for TLS.
func (f tlsFlags) config(dataDir string, log *slog.Logger) (*tls.Config, error) {
	fromFiles := f.TLSCert != "" || f.TLSKey != ""
	switch {
	case fromFiles && len(f.ACMEDomains) > 0:
		return nil, errors.New("both --tls-cert and --acme-domains are set; keep one")
	case fromFiles && (f.TLSCert == "" || f.TLSKey == ""):
		return nil, errors.New("--tls-cert and --tls-key go together; set both")
	case fromFiles:
		return certs.FromFiles(f.TLSCert, f.TLSKey, log)
	case len(f.ACMEDomains) > 0:
		if err := datadir.Make(dataDir); err != nil {
			return nil, fmt.Errorf("cannot make the folder for certificates; choose another with --data: %w", err)
		}
		return certs.FromACME(certs.ACME{
			Domains: f.ACMEDomains, Email: f.ACMEEmail, Directory: f.ACMEDirectory,
			RootPath: f.ACMERoot, CacheDir: filepath.Join(dataDir, "acme"),
		}, log)
	case f.ACMEEmail != "" || f.ACMEDirectory != "" || f.ACMERoot != "":
		return nil, errors.New("an --acme flag is set without --acme-domains; name the server's domain")
	}
	return nil, nil
}
