package fault

import "net/http"

// Codes of account operations.
var (
	// BadName: a new name breaks the rule that the message names. Choose another.
	BadName = Kind{"bad_name", http.StatusBadRequest}
	// NameReserved: the name is kept for the operator or for guests. Choose another.
	NameReserved = Kind{"name_reserved", http.StatusConflict}
	// BadPassword: a new password is too short or too long. The message has the limit.
	BadPassword = Kind{"bad_password", http.StatusBadRequest}
	// PasswordExpired: the operator expired this imported password. Reset it, or ask the operator for a new one.
	PasswordExpired = Kind{"password_expired", http.StatusUnauthorized}
	// Busy: too many passwords or mails wait their turn. Try again after retry_after seconds.
	Busy = Kind{"busy", http.StatusServiceUnavailable}
	// RegistrationClosed: the server runs with --no-registration. Ask its operator for an account.
	RegistrationClosed = Kind{"registration_closed", http.StatusForbidden}
	// GuestsDisabled: the server runs with --no-guests. Register or log in.
	GuestsDisabled = Kind{"guests_disabled", http.StatusForbidden}
	// IsGuest: the operation needs a password, and a guest has none. Upgrade the guest first.
	IsGuest = Kind{"is_guest", http.StatusConflict}
	// NotGuest: the account already has a name and a password, so there is nothing to upgrade.
	NotGuest = Kind{"not_guest", http.StatusConflict}
	// BadEmail: the text is not one plain e-mail address. Write it as name@example.com.
	BadEmail = Kind{"bad_email", http.StatusBadRequest}
	// EmailTaken: another account has confirmed that address. Use another, or reset that account's password.
	EmailTaken = Kind{"email_taken", http.StatusConflict}
	// WrongCode: the mailed code is wrong, used or expired, or had five wrong tries. Ask for a new one.
	WrongCode = Kind{"wrong_code", http.StatusBadRequest}
	// MailDisabled: the server has no --smtp-url. Its operator can run "tickhall accounts set-password".
	MailDisabled = Kind{"mail_disabled", http.StatusNotImplemented}
	// AccountNotFound: an operator named an account that does not exist. Find it with "tickhall accounts list".
	AccountNotFound = Kind{"account_not_found", http.StatusNotFound}
)
