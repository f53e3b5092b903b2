package authserver

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/authserver/internal/account"
	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/mailer"
	"github.com/tickhall/tickhall/authserver/internal/password"
)

// Config sets up a Server. It needs a database and the first two keys.
type Config struct {
	// DatabaseURL names a Postgres database. If it is empty, SQLite is kept in DataDir.
	DatabaseURL, DataDir string
	// Migrate brings an older schema up to date, where New would otherwise refuse it.
	Migrate bool

	// GatewayKey and GameServerKey prove each role. They differ, and have 32 or more characters.
	GatewayKey, GameServerKey string
	// HostKey proves a dedicated host. Empty turns dedicated hosts off.
	HostKey string

	Accounts  AccountConfig
	Directory DirectoryConfig

	// Logger and Metrics may be nil.
	Logger  *slog.Logger
	Metrics prometheus.Registerer
}

// AccountConfig is the operator's policy for accounts. Zero picks each default.
type AccountConfig struct {
	// NoGuests and NoRegistration refuse new accounts of that kind. Existing ones still log in.
	NoGuests, NoRegistration bool
	// AccessLife is how long an access token lasts: 15 minutes.
	AccessLife time.Duration
	// RefreshLife is how long a login lasts while it is not used: 90 days.
	RefreshLife time.Duration
	// WrongLogins is how many wrong passwords in a row one address may try on one account: 10.
	WrongLogins int
	// HashWorkers is how many passwords are hashed at once: one for each core but one, from 1 to 4.
	HashWorkers int
	// HashQueue is how many may wait: 64 for each worker.
	HashQueue int
	// OldHashQueue is how many first logins of imported accounts may wait: 16.
	OldHashQueue int
	// SMTPURL is smtp://user:password@host:587 or smtps://.... Empty turns mail off.
	SMTPURL string
	// MailFrom is the sender, which SMTPURL needs.
	MailFrom string
	// MailsAnHour bounds the mails of each kind to one address: 4.
	MailsAnHour int
}

func (c AccountConfig) forStore(log *slog.Logger) (account.Config, error) {
	for name, value := range map[string]int64{
		"--access-life": int64(c.AccessLife), "--refresh-life": int64(c.RefreshLife), "--wrong-logins": int64(c.WrongLogins),
		"--hash-workers": int64(c.HashWorkers), "--hash-queue": int64(c.HashQueue), "--old-hash-queue": int64(c.OldHashQueue),
		"--mails-an-hour": int64(c.MailsAnHour),
	} {
		if value < 0 {
			return account.Config{}, fmt.Errorf("%s is negative; make it positive, or leave it out for the default", name)
		}
	}
	config := account.Config{
		NoGuests: c.NoGuests, NoRegistration: c.NoRegistration,
		AccessLife: c.AccessLife, RefreshLife: c.RefreshLife,
		WrongLogins: c.WrongLogins, MailsAnHour: c.MailsAnHour,
		Hashing: password.Config{Workers: c.HashWorkers, Waiting: c.HashQueue, WaitingTutorial: c.OldHashQueue},
		Logger:  log,
		Play:    account.Play{End: directory.EndPlay, ExportSave: directory.ExportSave},
	}
	var err error
	if c.SMTPURL != "" {
		config.Mailer, err = mailer.New(c.SMTPURL, c.MailFrom)
	}
	return config, err
}
