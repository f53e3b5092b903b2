package account_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestTokensExpire(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		session := f.session(f.register("ada"))
		equal(t, "expires_in", session.ExpiresIn, 900)
		f.pass(15*time.Minute - time.Second)
		f.ok(f.use(session))
		f.pass(time.Second)
		f.refused(fault.NotLoggedIn)(f.use(session))
		for range 3 {
			f.pass(89 * 24 * time.Hour)
			session = f.session(f.refresh(session))
			f.ok(nil, f.Sweep(f.ctx))
			equal(t, "access tokens kept", f.count("access_tokens"), 1)
			f.ok(f.use(session))
		}
		f.pass(90 * 24 * time.Hour)
		f.void(fault.NotLoggedIn, session, service.Session{}, service.Session{AccessToken: "forged", RefreshToken: "forged.token"})
		f.ok(nil, f.Sweep(f.ctx))
		equal(t, "logins kept", f.count("logins"), 0)
	})
}

func TestALostRefreshReplyKeepsTheLogin(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		first := f.session(f.register("ada"))
		lost := f.session(f.refresh(first))
		// The client goes on with the access token that it has, and retries days later.
		f.ok(f.use(first))
		f.pass(72 * time.Hour)
		retried := f.session(f.refresh(first))
		equal(t, "the successor", retried.RefreshToken, lost.RefreshToken)
		equal(t, "has rotated", retried.RefreshToken != first.RefreshToken, true)
		equal(t, "parallel retries", atOnce(8, func(int) error { _, err := f.refresh(retried); return err })["ok"], 8)
		f.ok(f.use(f.session(f.refresh(retried))))
	})
}

func TestAReplayedRefreshTokenEndsItsChainOnly(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		other := f.session(f.register("ada"))

		old := f.session(f.login("ada", secret))
		used := f.session(f.refresh(old))
		f.ok(f.use(used))
		f.refused(fault.NotLoggedIn)(f.refresh(old))
		f.void(fault.NotLoggedIn, used)

		old = f.session(f.login("ada", secret))
		newest := f.session(f.refresh(f.session(f.refresh(old))))
		f.refused(fault.NotLoggedIn)(f.refresh(old))
		f.void(fault.NotLoggedIn, newest)

		old = f.session(f.login("ada", secret))
		newest = f.session(f.refresh(f.session(f.refresh(old))))
		f.refused(fault.NotLoggedIn)(f.Logout(f.ctx, anonymous(service.LogoutArgs{RefreshToken: old.RefreshToken, Everywhere: true})))
		f.void(fault.NotLoggedIn, newest)

		f.ok(f.use(other))
	})
}

func TestLogout(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		bystander := f.session(f.register("bob"))
		a, b := f.session(f.register("ada")), f.session(f.login("ada", secret))
		c, d := f.session(f.login("ada", secret)), f.session(f.login("ada", secret))
		f.ok(f.Logout(f.ctx, as(a, service.LogoutArgs{})))
		f.ok(f.Logout(f.ctx, anonymous(service.LogoutArgs{RefreshToken: b.RefreshToken})))
		f.void(fault.NotLoggedIn, a, b)
		f.refused(fault.NotLoggedIn)(f.Logout(f.ctx, as(a, service.LogoutArgs{RefreshToken: a.RefreshToken, Everywhere: true})))
		f.playEnded(c, "")

		f.ok(f.Logout(f.ctx, as(c, service.LogoutArgs{Everywhere: true})))
		f.void(fault.NotLoggedIn, c, d)
		f.playEnded(c, fault.LoggedOut.Code)

		e := f.session(f.login("ada", secret))
		f.ok(f.Logout(f.ctx, anonymous(service.LogoutArgs{RefreshToken: e.RefreshToken, Everywhere: true})))
		f.void(fault.NotLoggedIn, e)
		f.ok(f.use(bystander))
	})
}

func TestChangePassword(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		mine, stolen := f.session(f.register("ada")), f.session(f.login("ada", secret))
		change := func(old, next string) (service.Session, error) {
			return f.ChangePassword(f.ctx, as(mine, service.ChangePasswordArgs{Password: old, NewPassword: next}))
		}
		f.refused(fault.WrongLogin)(change("a guess", "battery staple"))
		f.refused(fault.BadPassword)(change(secret, "short"))
		f.ok(f.use(f.session(change(secret, "battery staple"))))
		f.void(fault.NotLoggedIn, mine, stolen)
		f.playEnded(mine, fault.LoggedOut.Code)
		f.refused(fault.WrongLogin)(f.login("ada", secret))
		f.ok(f.login("ada", "battery staple"))
	})
}
