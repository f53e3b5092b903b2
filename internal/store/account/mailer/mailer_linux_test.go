package mailer_test

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/tickhall/tickhall/internal/store/account/mailer"
)

// submission is a connection that takes mail only from the user ada.
type submission struct {
	conn     *smtp.Conn
	loggedIn bool
	// encrypted gets, for each mail, whether it came over TLS.
	encrypted chan<- bool
}

func (*submission) Reset()                               {}
func (*submission) Logout() error                        { return nil }
func (*submission) Mail(string, *smtp.MailOptions) error { return nil }
func (*submission) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*submission) AuthMechanisms() []string             { return []string{sasl.Plain} }

func (s *submission) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.loggedIn = user == "ada" && password == "p@ss"; !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *submission) Data(io.Reader) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	_, overTLS := s.conn.TLSConnectionState()
	s.encrypted <- overTLS
	return nil
}

// trustedTLS returns a certificate for loopback, and makes it this process's only root.
func trustedTLS(t *testing.T) *tls.Config {
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	root := filepath.Join(t.TempDir(), "root.pem")
	if err := os.WriteFile(root, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", root)
	return &tls.Config{Certificates: donor.TLS.Certificates}
}

func TestTLSAndAuthentication(t *testing.T) {
	certificate := trustedTLS(t)
	for _, c := range []struct {
		url                  string
		offersTLS, encrypted bool
		refusal              string
	}{
		{url: "smtp://ada:p%40ss@HOST"},
		{url: "smtp://ada:p%40ss@HOST?tls=on", offersTLS: true, encrypted: true},
		{url: "smtps://ada:p%40ss@HOST", offersTLS: true, encrypted: true},
		{url: "smtp://ada:p%40ss@HOST?tls=on", refusal: "STARTTLS"},
		{url: "smtp://ada:guess@HOST", refusal: "AUTH failed"},
	} {
		encrypted := make(chan bool, 1)
		server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
			if conn.Hostname() != "example.com" {
				return nil, fmt.Errorf("the greeting %q is not the sender's domain", conn.Hostname())
			}
			return &submission{conn: conn, encrypted: encrypted}, nil
		}))
		if server.AllowInsecureAuth = true; c.offersTLS {
			server.TLSConfig = certificate
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(c.url, "smtps") {
			listener = tls.NewListener(listener, certificate)
		}
		go func() { _ = server.Serve(listener) }()
		t.Cleanup(func() { _ = listener.Close() })

		sender, err := mailer.New(strings.Replace(c.url, "HOST", listener.Addr().String(), 1), "noreply@example.com")
		if err != nil {
			t.Fatal(err)
		}
		err = sender.Send(t.Context(), "bob@example.com", "Hello", "Hello")
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s: got %v, want %q", c.url, err, c.refusal)
			}
		} else if err != nil || <-encrypted != c.encrypted {
			t.Errorf("%s: got %v, or the wrong encryption", c.url, err)
		}
	}
}
