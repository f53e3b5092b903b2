package testkit

import (
	"io"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/emersion/go-smtp"
)

// Inbox is a real SMTP server on loopback, which keeps the mail that it gets.
type Inbox struct {
	// URL is a value for --smtp-url.
	URL string

	tb    testing.TB
	mails delivery
}

// StartInbox starts a server that ends with the test.
func StartInbox(tb testing.TB) *Inbox {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(tb, err)
	box := &Inbox{URL: "smtp://" + listener.Addr().String(), tb: tb, mails: make(delivery, 8)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return box.mails, nil }))
	go func() { _ = server.Serve(listener) }()
	tb.Cleanup(func() { _ = server.Close() })
	return box
}

// NextCode waits for a mail, and returns the code that stands on a line of its own in it.
func (b *Inbox) NextCode() string {
	b.tb.Helper()
	Eventually(b.tb, "a mail", func() bool { return len(b.mails) > 0 })
	return strings.TrimSpace(regexp.MustCompile(`(?m)^ +[A-Z0-9-]{10,}\s*$`).FindString(<-b.mails))
}

// delivery is an SMTP session that passes on the text of each mail.
type delivery chan string

func (delivery) Reset()                               {}
func (delivery) Logout() error                        { return nil }
func (delivery) Mail(string, *smtp.MailOptions) error { return nil }
func (delivery) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (d delivery) Data(mail io.Reader) error {
	text, err := io.ReadAll(mail)
	d <- string(text)
	return err
}
