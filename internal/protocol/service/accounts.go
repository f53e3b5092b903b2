package service

import (
	"encoding/json"
	"time"
)

// The account operations that need no access token.
var (
	Register      = Call[AccountCall[Credentials], Session]{"register", Gateway}
	Login         = Call[AccountCall[LoginArgs], Session]{"login", Gateway}
	Guest         = Call[AccountCall[GuestArgs], Session]{"guest", Gateway}
	Refresh       = Call[AccountCall[RefreshArgs], Session]{"refresh", Gateway}
	Logout        = Call[AccountCall[LogoutArgs], Empty]{"logout", Gateway}
	RequestReset  = Call[AccountCall[RequestResetArgs], Empty]{"request_reset", Gateway}
	ResetPassword = Call[AccountCall[ResetPasswordArgs], Session]{"reset_password", Gateway}
	Features      = Call[AccountCall[Empty], FeatureList]{"features", Gateway}
)

// The account operations that need one.
var (
	OwnAccount     = Call[AccountCall[Empty], Account]{"account", Gateway}
	UpgradeGuest   = Call[AccountCall[Credentials], Session]{"upgrade_guest", Gateway}
	ChangePassword = Call[AccountCall[ChangePasswordArgs], Session]{"change_password", Gateway}
	SetEmail       = Call[AccountCall[SetEmailArgs], Empty]{"set_email", Gateway}
	ConfirmEmail   = Call[AccountCall[ConfirmEmailArgs], Account]{"confirm_email", Gateway}
	ExportAccount  = Call[AccountCall[Empty], AccountExport]{"export_account", Gateway}
	DeleteAccount  = Call[AccountCall[DeleteAccountArgs], Empty]{"delete_account", Gateway}
)

// SpentAddress stands for an address that has used up its wrong logins at the
// gateway. Only a device that the account knows may log in from it.
const SpentAddress = "spent"

// AccountCall wraps the arguments of an account operation with what only the
// gateway can vouch for.
type AccountCall[Args any] struct {
	// Token is the client's access token, if it sent one.
	Token string `json:"token,omitempty"`
	// Address is the client's IPv4 address or IPv6 prefix. Empty means that
	// rate limits are off for this call.
	Address string `json:"address,omitempty"`
	Args    Args   `json:"args"`
}

// The validator tags below only bound sizes. The authserver holds the rules for
// new names and passwords, because imported accounts need not follow them.

// Credentials are the arguments of register and upgrade_guest.
type Credentials struct {
	Username string `json:"username" validate:"required,max=256"`
	Password string `json:"password" validate:"required,max=1024"`
}

// LoginArgs are the arguments of login.
type LoginArgs struct {
	Username string `json:"username" validate:"required,max=256"`
	Password string `json:"password" validate:"required,max=1024"`
	// Device is the mark from an earlier Session of this account. It keeps the
	// wrong guesses of others at the same address from counting.
	Device string `json:"device,omitempty" validate:"max=128"`
}

// GuestArgs are the arguments of guest.
type GuestArgs struct {
	// Secret is that of an earlier guest Session. Empty makes a new guest.
	Secret string `json:"secret,omitempty" validate:"max=128"`
}

// RefreshArgs are the arguments of refresh.
type RefreshArgs struct {
	RefreshToken string `json:"refresh_token" validate:"required,max=128"`
}

// LogoutArgs are the arguments of logout, which needs an access token or RefreshToken.
type LogoutArgs struct {
	RefreshToken string `json:"refresh_token,omitempty" validate:"max=128"`
	// Everywhere ends every login of the account, and its live play.
	Everywhere bool `json:"everywhere,omitempty"`
}

// ChangePasswordArgs are the arguments of change_password.
type ChangePasswordArgs struct {
	Password    string `json:"password" validate:"required,max=1024"`
	NewPassword string `json:"new_password" validate:"required,max=1024"`
}

// SetEmailArgs are the arguments of set_email.
type SetEmailArgs struct {
	Email    string `json:"email" validate:"required,max=254"`
	Password string `json:"password" validate:"required,max=1024"`
}

// ConfirmEmailArgs are the arguments of confirm_email.
type ConfirmEmailArgs struct {
	Code string `json:"code" validate:"required,max=64"`
}

// FeatureList says what a server is set up to do, for a login form.
type FeatureList struct {
	Mail bool `json:"mail"`
}

// RequestResetArgs are the arguments of request_reset.
type RequestResetArgs struct {
	Email string `json:"email" validate:"required,max=254"`
}

// ResetPasswordArgs are the arguments of reset_password.
type ResetPasswordArgs struct {
	Email       string `json:"email" validate:"required,max=254"`
	Code        string `json:"code" validate:"required,max=64"`
	NewPassword string `json:"new_password" validate:"required,max=1024"`
}

// DeleteAccountArgs are the arguments of delete_account.
type DeleteAccountArgs struct {
	// Password is empty for a guest.
	Password string `json:"password,omitempty" validate:"max=1024"`
}

// Account is what a player sees of their own account.
type Account struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	Staff bool   `json:"staff"`
	// Email is the confirmed address, or empty.
	Email string `json:"email"`
}

// Session is the reply of every operation that logs in.
type Session struct {
	Account Account `json:"account"`
	// Character is the chosen one.
	Character   NamedCharacter `json:"character"`
	AccessToken string         `json:"access_token"`
	// ExpiresIn is the life of AccessToken, in seconds.
	ExpiresIn float64 `json:"expires_in"`
	// RefreshToken replaces the previous one. Store it before using AccessToken.
	RefreshToken string `json:"refresh_token"`
	// GuestSecret is sent once, when a guest is made.
	GuestSecret string `json:"guest_secret,omitempty"`
	// Device is for LoginArgs. Keep it after a logout.
	Device string `json:"device,omitempty"`
}

// AccountExport is all that the server holds about a player, except secrets.
type AccountExport struct {
	Account   Account   `json:"account"`
	CreatedAt time.Time `json:"created_at"`
	SeenAt    time.Time `json:"seen_at"`
	// PendingEmail is an address that waits for its confirmation code.
	PendingEmail string `json:"pending_email,omitempty"`
	// Imported holds the extra keys of an imported account.
	Imported json.RawMessage `json:"imported,omitempty"`
	// Save is the chosen character's, or null if it has none.
	Save       any               `json:"save"`
	Characters []CharacterExport `json:"characters"`
	// Belongings holds what the account itself owns, by the name of each kind.
	Belongings map[string]any `json:"belongings,omitempty"`
}
