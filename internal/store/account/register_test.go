package account_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

func TestANameIsShownAsTypedAndHasNoTwins(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		registered := f.session(f.register("Zoë"))
		for _, twin := range []string{"Zoë", "ZOË", "zoe\u0308", "Ｚoë"} {
			f.refused(fault.NameTaken)(f.register(twin))
			equal(t, twin, f.session(f.login(twin, secret)).Account, service.Account{ID: registered.Account.ID, Name: "Zoë"})
		}
	})
}

func TestAWrongLoginDoesNotSayWhichHalf(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.register("ada"))
		guest := f.session(f.guest(""))
		want := f.refused(fault.WrongLogin)(f.login("ada", "not the password"))
		for _, name := range []string{"nobody", "ada\x00", "\xff", "' OR 1=1 --", guest.Account.Name} {
			equal(t, name, f.refused(fault.WrongLogin)(f.login(name, secret)), want)
		}
		f.refused(fault.WrongLogin)(f.login(guest.Account.Name, ""))
	})
}

func TestOfFiftyParallelRegistrationsOneSucceeds(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		outcomes := atOnce(50, func(i int) error {
			name := []byte("lovelace")
			for bit := range name {
				name[bit] -= byte(i>>bit&1) * ('a' - 'A')
			}
			_, err := f.register(string(name))
			return err
		})
		equal(t, "successes", outcomes["ok"], 1)
		equal(t, "refusals", outcomes[fault.NameTaken.Code], 49)
		equal(t, "accounts", f.count("accounts"), 1)
	})
}

func TestRegistrationRules(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.refused(fault.BadName)(f.register("two words"))
		f.refused(fault.BadPassword)(f.Register(f.ctx, anonymous(service.Credentials{Username: "ada", Password: "1234567"})))
		f.ok(nil, f.Reserve(f.ctx, []string{"Admin", "admin", "root"}))
		f.refused(fault.NameReserved)(f.register("ＡDMIN"))
		f.ok(f.Create(f.ctx, "admin", secret, true))
		f.refused(fault.BadName)(nil, f.Unreserve(f.ctx, []string{"root", "never"}))
		f.refused(fault.NameReserved)(f.register("root"))
		f.ok(nil, f.Unreserve(f.ctx, []string{"ROOT"}))
		f.ok(f.register("root"))

		guest := f.session(f.guest(""))
		closed := newFixture(t, f.db, account.Config{NoGuests: true, NoRegistration: true})
		f.refused(fault.RegistrationClosed)(closed.register("ada"))
		f.refused(fault.RegistrationClosed)(closed.UpgradeGuest(f.ctx, as(guest, service.Credentials{Username: "ada", Password: secret})))
		f.refused(fault.GuestsDisabled)(closed.guest(""))
		f.ok(closed.guest(guest.GuestSecret))
		f.ok(closed.login("root", secret))
	})
}

func TestAGuestUpgradesAndKeepsTheAccount(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.register("taken"))
		guest := f.session(f.guest(""))
		equal(t, "the returning guest", f.session(f.guest(guest.GuestSecret)).Account, guest.Account)
		equal(t, "is a guest", guest.Account.Guest, true)
		f.refused(fault.WrongLogin)(f.guest("forged"))
		f.refused(fault.IsGuest)(f.ChangePassword(f.ctx, as(guest, service.ChangePasswordArgs{NewPassword: secret})))
		f.refused(fault.NameTaken)(f.UpgradeGuest(f.ctx, as(guest, service.Credentials{Username: "Taken", Password: secret})))

		upgraded := f.session(f.UpgradeGuest(f.ctx, as(guest, service.Credentials{Username: "Ada", Password: secret})))
		equal(t, "upgraded", upgraded.Account, service.Account{ID: guest.Account.ID, Name: "Ada"})
		equal(t, "logged in", f.session(f.login("ada", secret)).Account, upgraded.Account)
		f.playEnded(guest, "")
		f.void(fault.NotLoggedIn, guest)
		f.refused(fault.WrongLogin)(f.guest(guest.GuestSecret))
		f.refused(fault.NotGuest)(f.UpgradeGuest(f.ctx, as(upgraded, service.Credentials{Username: "again", Password: secret})))
	})
}

func TestOnlyIdleGuestsArePruned(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const day = 24 * time.Hour
		idle, active := f.session(f.guest("")), f.session(f.guest(""))
		f.ok(f.register("ada"))
		f.pass(20 * day)
		f.ok(f.refresh(active))
		f.pass(20 * day)
		for _, dryRun := range []bool{true, false} {
			pruned, err := f.PruneGuests(f.ctx, 30*day, dryRun)
			f.ok(pruned, err)
			equal(t, "pruned", pruned, 1)
		}
		f.refused(fault.WrongLogin)(f.guest(idle.GuestSecret))
		f.ok(f.guest(active.GuestSecret))
		f.ok(f.login("ada", secret))
	})
}

func TestNoSecretIsStored(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		first, guest := f.session(f.register("ada")), f.session(f.guest(""))
		second := f.session(f.refresh(first))
		var stored []string
		for _, query := range []string{
			"SELECT password_hash FROM accounts", "SELECT guest_hash FROM accounts", "SELECT hash FROM access_tokens",
			"SELECT chain_hash FROM logins", "SELECT refresh_hash FROM logins", "SELECT previous_hash FROM logins",
		} {
			f.ok(nil, database.Each(f.ctx, f.db, func(row database.Row) error {
				value, err := database.Column[[]byte](row)
				stored = append(stored, string(value))
				return err
			}, query))
		}
		all := strings.Join(stored, " ")
		equal(t, "has an argon2id hash", strings.Contains(all, "$argon2id$v=19$"), true)
		parts := strings.Split(first.RefreshToken+"."+second.RefreshToken, ".")
		for _, hidden := range append(parts, secret, first.AccessToken, guest.GuestSecret) {
			equal(t, "holds "+hidden, strings.Contains(all, hidden), false)
		}
	})
}
