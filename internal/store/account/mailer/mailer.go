// Package mailer sends plain-text mail over SMTP.
package mailer

import (
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
)

const timeout = 8 * time.Second

// Mailer sends through one SMTP server. It is safe for concurrent use.
type Mailer struct {
	host    string
	options []mail.Option
	from    string
}

// New returns a Mailer for smtp://user:password@host:587, which insists on
// STARTTLS, or smtps://user:password@host:465. A loopback host goes without
// STARTTLS. The query ?tls=on or ?tls=off overrides that choice.
func New(smtpURL, from string) (*Mailer, error) {
	address, err := url.Parse(smtpURL)
	if err != nil || address.Hostname() == "" || address.Scheme != "smtp" && address.Scheme != "smtps" {
		// The parser's message would quote the password.
		return nil, errors.New("--smtp-url is not valid; write it as smtp://user:password@host:587 or " +
			"smtps://user:password@host:465, with any of @ / : # ? % in the user or password percent-encoded")
	}
	sender, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, fmt.Errorf(`--mail-from is %q; with --smtp-url it must be an address, such as "My Game <noreply@example.com>"`, from)
	}
	port, security, auth := 587, mail.WithTLSPolicy(mail.TLSMandatory), mail.SMTPAuthAutoDiscover
	host, wish := address.Hostname(), address.Query().Get("tls")
	switch {
	case wish != "" && wish != "on" && wish != "off":
		return nil, fmt.Errorf("--smtp-url has tls=%q; write tls=on or tls=off", wish)
	case address.Scheme == "smtps":
		port, security = 465, mail.WithSSL()
	case wish == "off" || wish == "" && (host == "localhost" || net.ParseIP(host).IsLoopback()):
		security, auth = mail.WithTLSPolicy(mail.NoTLS), mail.SMTPAuthPlainNoEnc
	}
	if given, err := strconv.Atoi(address.Port()); err == nil {
		port = given
	}
	// Strict servers refuse a greeting that is not a full domain name, and a machine's own name seldom is one.
	domain := sender.Address[strings.LastIndexByte(sender.Address, '@')+1:]
	options := []mail.Option{security, mail.WithPort(port), mail.WithTimeout(timeout), mail.WithHELO(domain)}
	if address.User != nil {
		secret, _ := address.User.Password()
		options = append(options, mail.WithSMTPAuth(auth), mail.WithUsername(address.User.Username()), mail.WithPassword(secret))
	}
	if _, err := mail.NewClient(host, options...); err != nil {
		return nil, fmt.Errorf("--smtp-url is not valid: %w", err)
	}
	return &Mailer{host: host, options: options, from: from}, nil
}

// Send returns when the server has accepted the mail.
func (m *Mailer) Send(ctx context.Context, to, subject, body string) error {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(m.from), message.To(to)); err != nil {
		return err
	}
	message.Subject(subject)
	message.SetBodyString(mail.TypeTextPlain, body)
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return client.DialAndSendWithContext(ctx, message)
}
