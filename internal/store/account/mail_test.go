package account_test

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/account/mailer"
	"github.com/tickhall/tickhall/internal/testkit"
)

const address = "ada@example.com"

type letter struct {
	to, body string
	header   mail.Header
}

func (l letter) code() string {
	return regexp.MustCompile(`[A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4}`).FindString(l.body)
}

// delivery is one connection to the test's SMTP server.
type delivery struct {
	to    string
	inbox chan<- letter
}

func (*delivery) Reset()                               {}
func (*delivery) Logout() error                        { return nil }
func (*delivery) Mail(string, *smtp.MailOptions) error { return nil }

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "bounce@") {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	d.to += to
	return nil
}

func (d *delivery) Data(data io.Reader) error {
	message, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	d.inbox <- letter{to: d.to, body: string(body), header: message.Header}
	return err
}

// mailing is a fixture that sends to a real SMTP server on loopback.
type mailing struct {
	*fixture
	inbox chan letter
}

func eachMailing(t *testing.T, test func(*testing.T, mailing)) {
	t.Helper()
	each(t, func(t *testing.T, f *fixture) {
		inbox := make(chan letter, 32)
		server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &delivery{inbox: inbox}, nil }))
		listener, err := new(net.ListenConfig).Listen(f.ctx, "tcp", "127.0.0.1:0")
		f.ok(listener, err)
		go func() { _ = server.Serve(listener) }()
		t.Cleanup(func() { _ = listener.Close() })
		sender, err := mailer.New("smtp://"+listener.Addr().String(), "My Game <noreply@example.com>")
		f.ok(sender, err)
		test(t, mailing{newFixture(t, f.db, account.Config{Mailer: sender}), inbox})
	})
}

func (m mailing) next() letter {
	m.t.Helper()
	testkit.Eventually(m.t, "a mail", func() bool { return len(m.inbox) > 0 })
	return <-m.inbox
}

func (m mailing) setEmail(session service.Session, email string) (service.Empty, error) {
	return m.SetEmail(m.ctx, as(session, service.SetEmailArgs{Email: email, Password: secret}))
}

func (m mailing) confirm(session service.Session, code string) (service.Account, error) {
	return m.ConfirmEmail(m.ctx, as(session, service.ConfirmEmailArgs{Code: code}))
}

func (m mailing) withEmail(session service.Session, email string) service.Session {
	m.t.Helper()
	m.ok(m.setEmail(session, email))
	m.ok(m.confirm(session, m.next().code()))
	return session
}

func (m mailing) requestReset(email string) (service.Empty, error) {
	return m.RequestReset(m.ctx, anonymous(service.RequestResetArgs{Email: email}))
}

func (m mailing) resetCode() string {
	m.t.Helper()
	m.ok(m.requestReset(address))
	return m.next().code()
}

func (m mailing) reset(email, code string) (service.Session, error) {
	return m.ResetPassword(m.ctx, anonymous(service.ResetPasswordArgs{Email: email, Code: code, NewPassword: "battery staple"}))
}

func TestAResetCodeWorksOnceAndEndsOldLogins(t *testing.T) {
	eachMailing(t, func(t *testing.T, m mailing) {
		old := m.withEmail(m.session(m.register("ada")), " Ada@Example.com ")
		code := m.resetCode()
		m.refused(fault.BadPassword)(m.ResetPassword(m.ctx, anonymous(service.ResetPasswordArgs{Email: address, Code: code, NewPassword: "x"})))
		retyped := strings.ToLower(strings.ReplaceAll(code, "-", " "))
		outcomes := atOnce(4, func(int) error { _, err := m.reset("ADA@example.com", retyped); return err })
		equal(t, "resets", outcomes["ok"], 1)
		equal(t, "refusals", outcomes[fault.WrongCode.Code], 3)
		m.void(fault.NotLoggedIn, old)
		m.playEnded(old, fault.LoggedOut.Code)
		m.refused(fault.WrongLogin)(m.login("ada", secret))
		equal(t, "address", m.session(m.login("ada", "battery staple")).Account.Email, address)
	})
}

func TestAResetCodeDiesOfAgeOrFiveWrongTries(t *testing.T) {
	eachMailing(t, func(_ *testing.T, m mailing) {
		m.withEmail(m.session(m.register("ada")), address)
		guess := func(times int) {
			for range times {
				m.refused(fault.WrongCode)(m.reset(address, "AAAA-AAAA-AAAA"))
			}
		}
		code := m.resetCode()
		m.pass(15 * time.Minute)
		m.refused(fault.WrongCode)(m.reset(address, code))

		code = m.resetCode()
		guess(5)
		m.refused(fault.WrongCode)(m.reset(address, code))

		code = m.resetCode()
		guess(4)
		m.pass(15*time.Minute - time.Second)
		m.ok(m.reset(address, code))
	})
}

func TestAnUnknownAddressGetsTheSameReplies(t *testing.T) {
	eachMailing(t, func(t *testing.T, m mailing) {
		m.withEmail(m.session(m.register("ada")), address)
		m.ok(m.setEmail(m.session(m.register("bob")), "unconfirmed@example.com"))
		m.next()
		var replies [][2]fault.Error
		for _, email := range []string{"unknown@example.com", "unconfirmed@example.com", address} {
			for range 4 {
				m.ok(m.requestReset(email))
			}
			replies = append(replies, [2]fault.Error{
				m.refused(fault.RateLimited)(m.requestReset(email)), m.refused(fault.WrongCode)(m.reset(email, "a guess")),
			})
			equal(t, email, replies[len(replies)-1], replies[0])
		}
		equal(t, "retry_after", replies[0][0].RetryAfter, 900)
		// Mails go out in order, so none went to the first two addresses.
		for range 4 {
			equal(t, "recipient", m.next().to, address)
		}
	})
}

func TestChangingTheAddress(t *testing.T) {
	eachMailing(t, func(t *testing.T, m mailing) {
		ada, bob := m.withEmail(m.session(m.register("ada")), address), m.session(m.register("bob"))
		m.refused(fault.WrongLogin)(m.SetEmail(m.ctx, as(ada, service.SetEmailArgs{Email: "thief@example.com", Password: "a guess"})))
		m.refused(fault.Unavailable)(m.setEmail(bob, "bounce@example.com"))
		m.ok(m.setEmail(bob, address))
		bobsCode := m.next().code()
		m.refused(fault.WrongCode)(m.reset(address, bobsCode))
		m.refused(fault.EmailTaken)(m.confirm(bob, bobsCode))

		toOldAddress := m.resetCode()
		m.withEmail(ada, "new@example.com")
		m.refused(fault.WrongCode)(m.reset("new@example.com", toOldAddress))
		now, err := m.Account(m.ctx, as(ada, service.Empty{}))
		m.ok(now, err)
		equal(t, "address", now.Email, "new@example.com")

		m.ok(m.setEmail(bob, "third@example.com"))
		m.ok(m.setEmail(bob, "fourth@example.com"))
		m.refused(fault.RateLimited)(m.setEmail(bob, "fifth@example.com"))
	})
}

func TestNeitherNameNorAddressAddsAHeader(t *testing.T) {
	eachMailing(t, func(t *testing.T, m mailing) {
		// Only an import lets such a name in.
		m.imports(`{"x\r\nBcc: eve@example.com\r\n\r\n.\r\n": {"Password": "`+secret+`"}}`, account.ImportOptions{})
		session := m.session(m.login("x\r\nBcc: eve@example.com\r\n\r\n.\r\n", secret))
		for _, hostile := range []string{
			"a@example.com\r\nBcc: eve@example.com", "a@example.com\nX: y", "a@example.com, eve@example.com", "a@example.com\x00",
			"Eve <a@example.com>", "\"a\r\n b\"@example.com", "a@example.com (comment)", "a@example.com>", "example.com",
		} {
			m.refused(fault.BadEmail)(m.setEmail(session, hostile))
			m.refused(fault.BadEmail)(m.requestReset(hostile))
		}
		m.withEmail(session, address)
		m.ok(m.requestReset(address))
		got := m.next()
		equal(t, "recipients", got.to, address)
		equal(t, "Bcc", got.header.Get("Bcc"), "")
		equal(t, "subject", got.header.Get("Subject"), "Reset your password")
		equal(t, "the name stays one line of text", strings.Contains(got.body, `"x\r\nBcc: eve@example.com\r\n\r\n.\r\n"`), true)
	})
}

func TestWithNoSMTPTheOperationsSaySo(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		m := mailing{fixture: f}
		f.refused(fault.MailDisabled)(m.requestReset(address))
		f.refused(fault.MailDisabled)(m.reset(address, "code"))
		f.refused(fault.MailDisabled)(m.setEmail(f.session(f.register("ada")), address))
	})
}
