package account_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

var (
	rightLogin = service.LoginArgs{Username: "ada", Password: secret}
	wrongLogin = service.LoginArgs{Username: "ADA", Password: "a guess"}
)

func TestWrongGuessesAreLimitedAndToldWhenToRetry(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.register("ada"))
		f.ok(f.register("bob"))
		for range 20 {
			f.ok(f.loginFrom(home, rightLogin))
		}
		outcomes := atOnce(40, func(int) error { _, err := f.loginFrom(home, wrongLogin); return err })
		equal(t, "guesses checked", outcomes[fault.WrongLogin.Code], 10)
		equal(t, "retry_after", f.refused(fault.RateLimited)(f.loginFrom(home, rightLogin)).RetryAfter, 30)
		f.ok(f.login("bob", secret))
		f.ok(f.loginFrom("", rightLogin))
		f.pass(30 * time.Second)
		f.ok(f.loginFrom(home, rightLogin))
	})
}

func TestStrangersCannotLockTheOwnerOut(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		owner, stranger := f.session(f.register("ada")), f.session(f.register("eve"))
		checked := 0
		for address := range 40 {
			for range 12 {
				if _, err := f.loginFrom(fmt.Sprint("192.0.2.", address), wrongLogin); fault.WrongLogin.Is(err) {
					checked++
				}
			}
		}
		// Five addresses use up the account's allowance, and each of the others gets one guess.
		equal(t, "guesses checked", checked, 5*10+35)

		f.ok(f.loginFrom("198.51.100.7", rightLogin))
		f.ok(f.refresh(owner))
		// The owner's own address is among the guessers, as in a classroom.
		fromDevice := func(device string) (service.Session, error) {
			return f.loginFrom(home, service.LoginArgs{Username: "ada", Password: secret, Device: device})
		}
		f.ok(fromDevice(owner.Device))
		f.refused(fault.RateLimited)(fromDevice(stranger.Device))
		f.ok(f.ChangePassword(f.ctx, as(owner, service.ChangePasswordArgs{Password: secret, NewPassword: "battery staple"})))
	})
}

func TestAStolenTokenGivesNoUnlimitedGuesses(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		guess := as(f.session(f.register("ada")), service.DeleteAccountArgs{Password: "a guess"})
		for range 10 {
			f.refused(fault.WrongLogin)(f.DeleteOwn(f.ctx, guess))
		}
		f.refused(fault.RateLimited)(f.DeleteOwn(f.ctx, guess))
		f.ok(f.login("ada", secret))
	})
}
