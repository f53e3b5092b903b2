// Package defaults holds the default settings of the gateway and the
// authserver, which both they and their flags use. docs/reference/limits.md explains each.
package defaults

import "time"

// The authserver's.
const (
	AccessLife          = 15 * time.Minute
	RefreshLife         = 90 * 24 * time.Hour
	WrongLoginsInARow   = 10
	MailsPerHour        = 4
	MaxCharacters       = 5
	OldHashQueue        = 16
	StartLevel          = "lobby"
	LeaseTimeout        = 10 * time.Second
	TicketLife          = 30 * time.Second
	WrongCodesPerMinute = 10
	MaxSettings         = 1 << 10
	MaxListedRooms      = 100
	MaxGuildMembers     = 100
	MaxPartySize        = 8
)

// The gateway's.
const (
	Sockets           = 512
	MaxRequest        = 64 << 10
	IdleSocketTimeout = 30 * time.Second
)

// Rate converts to gateway.Rate.
type Rate struct {
	Count int
	Per   time.Duration
}

// The gateway's rates for one address.
var (
	Requests    = Rate{3000, time.Minute}
	NewAccounts = Rate{120, time.Hour}
	WrongLogins = Rate{300, 5 * time.Minute}
	WrongCodes  = Rate{60, 5 * time.Minute}
	Mails       = Rate{60, time.Hour}
)
