package cli

import (
	"time"

	"github.com/tickhall/tickhall/authserver"
)

// accountFlags are the operator's policy for accounts, in serve and authserver.
type accountFlags struct {
	NoGuests       bool          `group:"Accounts" help:"Refuse new guests."`
	NoRegistration bool          `group:"Accounts" help:"Refuse new registrations."`
	AccessLife     time.Duration `group:"Accounts" placeholder:"D" help:"How long an access token lasts (default: 15m)."`
	RefreshLife    time.Duration `group:"Accounts" placeholder:"D" help:"How long a login lasts while unused (default: 2160h, which is 90 days)."`
	WrongLogins    int           `group:"Accounts" placeholder:"N" help:"Wrong passwords in a row that one address may try on one account (default: 10)."`
	HashWorkers    int           `group:"Accounts" placeholder:"N" help:"Passwords hashed at once, in 19 MiB each (default: one for each core but one, from 1 to 4)."`
	HashQueue      int           `group:"Accounts" placeholder:"N" help:"Passwords that may wait to be hashed (default: 64 for each worker)."`
	OldHashQueue   int           `group:"Accounts" placeholder:"N" help:"First logins of imported accounts that may wait (default: 16)."`
	SMTPURL        string        `group:"Accounts" name:"smtp-url" secret:"" placeholder:"URL" help:"Send reset codes through smtp://user:password@host:587 or smtps://user:password@host:465."`
	MailFrom       string        `group:"Accounts" placeholder:"ADDRESS" help:"The sender of mails, as in \"My Game <noreply@example.com>\"."`
	MailsAnHour    int           `group:"Accounts" placeholder:"N" help:"Mails of each kind to one address in an hour (default: 4)."`
}

func (f accountFlags) config() authserver.AccountConfig { return authserver.AccountConfig(f) }
