package cli

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/cli/internal/command"
)

// authFlags are the authserver's own settings, in serve and authserver.
type authFlags struct {
	Database command.DatabaseFlags `embed:""`
	HostKey  string                `secret:"" placeholder:"KEY" help:"The key that dedicated hosts must show."`
	Accounts accountFlags          `embed:"" group:"Accounts"`
	Rooms    directoryFlags        `embed:"" group:"Rooms"`
	Social   socialFlags           `embed:"" group:"Players together"`
}

type accountFlags struct {
	NoGuests          bool         `help:"Refuse new guests."`
	NoRegistration    bool         `help:"Refuse new registrations."`
	AccessLife        command.Span `default:"${access_life}" help:"How long an access token lasts."`
	RefreshLife       command.Span `default:"${refresh_life}" help:"How long a login lasts while unused."`
	WrongLoginsInARow int          `name:"wrong-logins-in-a-row" default:"${wrong_logins_in_a_row}" help:"Wrong passwords in a row that one address may try on one account."`
	HashWorkers       int          `placeholder:"N" help:"Passwords hashed at once, in 19 MiB each (default: one for each core but one, from 1 to 4)."`
	HashQueue         int          `placeholder:"N" help:"Passwords that may wait to be hashed (default: 64 for each worker)."`
	OldHashQueue      int          `default:"${old_hash_queue}" help:"First logins of imported accounts that may wait."`
	SMTPURL           string       `name:"smtp-url" secret:"" placeholder:"URL" help:"Send reset codes through smtp://user:password@host:587 or smtps://user:password@host:465."`
	MailFrom          string       `placeholder:"ADDRESS" help:"The sender of mails, as in \"My Game <noreply@example.com>\"."`
	MailsPerHour      int          `default:"${mails_per_hour}" help:"Mails of each kind to one e-mail address in an hour."`
	MaxCharacters     int          `default:"${max_characters}" help:"Characters that an account may have, and may make in a day."`
}

func (f accountFlags) config() authserver.AccountConfig {
	return authserver.AccountConfig{
		NoGuests: f.NoGuests, NoRegistration: f.NoRegistration,
		AccessLife: time.Duration(f.AccessLife), RefreshLife: time.Duration(f.RefreshLife), WrongLoginsInARow: f.WrongLoginsInARow,
		HashWorkers: f.HashWorkers, HashQueue: f.HashQueue, OldHashQueue: f.OldHashQueue,
		SMTPURL: f.SMTPURL, MailFrom: f.MailFrom, MailsPerHour: f.MailsPerHour, MaxCharacters: f.MaxCharacters,
	}
}

type directoryFlags struct {
	StartLevel          string        `default:"${start_level}" help:"Where a join with no level takes a player who has no save."`
	MinGameVersion      string        `placeholder:"VERSION" help:"Turn away games older than this, as in 1.4."`
	MixGameVersions     bool          `help:"Let different versions of the game share a room."`
	LeaseTimeout        time.Duration `default:"${lease_timeout}" help:"How long a silent game server keeps its players' saves."`
	TicketLife          time.Duration `default:"${ticket_life}" help:"How long a join ticket lasts."`
	WrongCodesPerMinute int           `default:"${wrong_codes_per_minute}" help:"Wrong room codes from one account; -1 for no limit."`
	MaxSettings         int           `default:"${max_settings}" help:"Most bytes of JSON in a room's settings."`
	MaxListedRooms      int           `default:"${max_listed_rooms}" help:"Most rooms in one list."`
}

func (f directoryFlags) config() authserver.DirectoryConfig {
	return authserver.DirectoryConfig{
		StartLevel: f.StartLevel, MinGameVersion: f.MinGameVersion, MixGameVersions: f.MixGameVersions,
		LeaseTimeout: f.LeaseTimeout, TicketLife: f.TicketLife, WrongCodesPerMinute: f.WrongCodesPerMinute,
		MaxSettings: f.MaxSettings, MaxListedRooms: f.MaxListedRooms,
	}
}

// open returns a running authserver. config holds the keys.
func (f authFlags) open(ctx context.Context, p *process, config authserver.Config) (*authserver.Server, error) {
	config.DatabaseURL, config.DataDir, config.HostKey = f.Database.DatabaseURL, f.Database.Data, f.HostKey
	config.Accounts, config.Directory = f.Accounts.config(), f.Rooms.config()
	config.Social = f.Social.config()
	config.Logger, config.Metrics = p.log, p.metrics
	server, err := authserver.New(ctx, config)
	if err != nil {
		return nil, err
	}
	p.onStop(func() { p.fail(server.Close()) })
	p.background(server.Run)
	p.admin.Handle("/", server.Console())
	return server, nil
}
