package authserver

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/account/mailer"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/belongings"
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
	Social    SocialConfig

	// Logger may be nil, for slog.Default.
	Logger *slog.Logger
	// Metrics may be nil, for none.
	Metrics prometheus.Registerer
}

// AccountConfig is the operator's policy for accounts. Zero picks each default.
type AccountConfig struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// NoGuests and NoRegistration refuse new accounts of that kind. Existing ones still log in.
	NoGuests, NoRegistration bool
	// AccessLife is how long an access token lasts: 15 minutes.
	AccessLife time.Duration
	// RefreshLife is how long a login lasts while it is not used: 90 days.
	RefreshLife time.Duration
	// WrongLoginsInARow is how many wrong passwords in a row one address may try on one account: 10.
	WrongLoginsInARow int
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
	// MailsPerHour bounds the mails of each kind to one address: 4.
	MailsPerHour int
	// MaxCharacters is how many characters an account may have, and may make in a day: 5.
	MaxCharacters int
}

// DirectoryConfig is the operator's policy for rooms, tickets and leases. Zero
// picks each default. Authservers that share a database need the same values.
type DirectoryConfig struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// StartLevel is where a join with no level takes a player who has no save. The default is lobby.
	StartLevel string
	// MinGameVersion, such as 1.4, turns away older games and those that state no version.
	MinGameVersion string
	// MixGameVersions lets different versions of the game share a room.
	MixGameVersions bool
	// LeaseTimeout is how long a silent game server keeps its players' saves. The default is 10 s.
	LeaseTimeout time.Duration
	// TicketLife is how long a ticket lasts. The default is 30 s.
	TicketLife time.Duration
	// WrongCodesPerMinute limits one account's wrong room codes. The default is 10; negative means no limit.
	WrongCodesPerMinute int
	// MaxSettings limits a room's settings, in bytes of JSON. The default is 1 KiB.
	MaxSettings int
	// MaxListedRooms limits one list of rooms. The default is 100.
	MaxListedRooms int
}

// checkSigns names the flags, since they are where most values come from.
func (c Config) checkSigns() error {
	accounts, rooms := c.Accounts, c.Directory
	for flag, value := range map[string]int64{
		"--access-life": int64(accounts.AccessLife), "--refresh-life": int64(accounts.RefreshLife),
		"--wrong-logins-in-a-row": int64(accounts.WrongLoginsInARow), "--mails-per-hour": int64(accounts.MailsPerHour),
		"--max-characters": int64(accounts.MaxCharacters),
		"--hash-workers":   int64(accounts.HashWorkers), "--hash-queue": int64(accounts.HashQueue), "--old-hash-queue": int64(accounts.OldHashQueue),
		"--lease-timeout": int64(rooms.LeaseTimeout), "--ticket-life": int64(rooms.TicketLife),
		"--max-settings": int64(rooms.MaxSettings), "--max-listed-rooms": int64(rooms.MaxListedRooms),
	} {
		if value < 0 {
			return fmt.Errorf("%s is negative; make it positive, or leave it out for the default", flag)
		}
	}
	return nil
}

func (c DirectoryConfig) forDirectory() directory.Config {
	return directory.Config{
		StartLevel: c.StartLevel, MinGameVersion: c.MinGameVersion, MixGameVersions: c.MixGameVersions,
		LeaseTimeout: c.LeaseTimeout, TicketLife: c.TicketLife, WrongCodesPerMinute: c.WrongCodesPerMinute,
		MaxSettings: c.MaxSettings, MaxListedRooms: c.MaxListedRooms,
	}
}

func (c AccountConfig) forStore(log *slog.Logger) (account.Config, error) {
	config := account.Config{
		NoGuests: c.NoGuests, NoRegistration: c.NoRegistration,
		AccessLife: c.AccessLife, RefreshLife: c.RefreshLife,
		WrongLoginsInARow: c.WrongLoginsInARow, MailsPerHour: c.MailsPerHour, MaxCharacters: c.MaxCharacters,
		Hashing: password.Config{Workers: c.HashWorkers, Waiting: c.HashQueue, WaitingTutorial: c.OldHashQueue},
		Logger:  log,
		Play:    belongings.Play(),
	}
	var err error
	if c.SMTPURL != "" {
		config.Mailer, err = mailer.New(c.SMTPURL, c.MailFrom)
	}
	return config, err
}
