// Package account holds accounts, their logins and their passwords. A Store has
// a method for each of a player's operations, and for each of an operator's.
//
//	session, err := store.Login(ctx, service.AccountCall[service.LoginArgs]{Args: args})
package account

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/mailer"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	waitingResets = 256
	sweepInterval = 5 * time.Minute
)

// Play is what accounts need from the rest of the store. Package belongings fills it in.
type Play struct {
	// End voids an account's tickets, and ends its live play with why.
	End func(ctx context.Context, q database.Querier, account int64, why *fault.Error) error
	// ExportSave returns a character's save in a form fit for JSON, or nil.
	ExportSave func(ctx context.Context, q database.Querier, character int64) (any, error)
	// ShelveSave readies a character's save for deletion, or fails while it is in use.
	ShelveSave func(ctx context.Context, tx *database.Tx, c character.Character) error
	// OfCharacter and OfAccount are all else that each owns.
	OfCharacter, OfAccount []Belonging
}

// Config sets up a Store. Only Play is required.
type Config struct {
	Play                     Play
	NoGuests, NoRegistration bool
	// AccessLife is how long an access token lasts, and RefreshLife how long a login lasts unused.
	AccessLife, RefreshLife time.Duration
	// WrongLoginsInARow is how many wrong passwords in a row one address may try on one account.
	WrongLoginsInARow int
	// MailsPerHour bounds the mails of each kind to one address.
	MailsPerHour int
	// MaxCharacters is how many characters an account may have, and may make in a day.
	MaxCharacters int
	Hashing       password.Config
	// Mailer is nil if the server sends no mail.
	Mailer *mailer.Mailer
	Logger *slog.Logger
	Now    func() time.Time
}

// Store is safe for concurrent use, and any number may share a database.
type Store struct {
	db      *database.DB
	config  Config
	now     func() time.Time
	log     *slog.Logger
	hasher  *password.Hasher
	guesses *guessLimits
	// consoleGuesses counts failed logins to the console by address, whatever the account.
	consoleGuesses *quota.Rate
	mails          *quota.Rate
	// record may be nil. See Recording.
	record func(*database.Tx, Details) error
	// resets holds the addresses that asked for a reset code.
	resets chan string
}

// NewStore returns a Store on a migrated database.
func NewStore(db *database.DB, config Config) *Store {
	config.AccessLife = cmp.Or(config.AccessLife, defaults.AccessLife)
	config.RefreshLife = cmp.Or(config.RefreshLife, defaults.RefreshLife)
	config.MaxCharacters = cmp.Or(config.MaxCharacters, defaults.MaxCharacters)
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Store{
		db:             db,
		config:         config,
		now:            config.Now,
		log:            cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		hasher:         password.NewHasher(config.Hashing),
		guesses:        newGuessLimits(cmp.Or(config.WrongLoginsInARow, defaults.WrongLoginsInARow)),
		consoleGuesses: newGuessRate(2 * cmp.Or(config.WrongLoginsInARow, defaults.WrongLoginsInARow)),
		mails:          quota.NewRate(cmp.Or(config.MailsPerHour, defaults.MailsPerHour), time.Hour),
		resets:         make(chan string, waitingResets),
	}
}

// Run sends reset codes and removes what has expired, until ctx ends.
func (s *Store) Run(ctx context.Context) {
	sweeps := time.NewTicker(sweepInterval)
	defer sweeps.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case email := <-s.resets:
			if err := s.mailResetCode(ctx, email); err != nil && ctx.Err() == nil {
				s.log.Error("a reset code was not sent; check --smtp-url", "error", err)
			}
		case <-sweeps.C:
			if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
				s.log.Warn("expired tokens were not removed", "error", err)
			}
		}
	}
}

func (s *Store) sweep(ctx context.Context) error {
	for _, table := range []string{"access_tokens", "logins", "mail_codes", "guild_offers", "chat_lines", "mutes", "reports"} {
		if _, err := s.db.Exec(ctx, `DELETE FROM `+table+` WHERE expires_at <= $1`, s.now().UnixMicro()); err != nil {
			return err
		}
	}
	return nil
}

// transact is db.Tx for work that has a result.
func transact[T any](ctx context.Context, db *database.DB, work func(*database.Tx) (T, error)) (T, error) {
	var result, none T
	err := db.Tx(ctx, func(tx *database.Tx) (err error) {
		result, err = work(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// PendingHashes counts the password hashes that are running or queued.
func (s *Store) PendingHashes() int { return s.hasher.Pending() }
