package account_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
)

func TestABanVoidsTokensForGoodAndEndsOnTime(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		session := f.session(f.register("mallory"))
		f.refused(fault.BadRequest)(f.BanAlone(f.ctx, "mallory", account.Ban{Until: f.now()}))
		f.ok(f.BanAlone(f.ctx, "Mallory", account.Ban{Reason: "100% speed hack", Until: f.now().Add(time.Minute)}))
		f.playEnded(session, fault.Banned.Code)
		f.void(fault.Banned, session)
		equal(t, "message", f.refused(fault.Banned)(f.login("mallory", secret)).Message,
			"this account is banned until 2030-01-01 00:01 UTC: 100% speed hack")
		f.refused(fault.WrongLogin)(f.login("mallory", "only the owner learns the reason"))
		f.pass(time.Minute)
		f.void(fault.NotLoggedIn, session)
		f.ok(f.login("mallory", secret))

		guest := f.session(f.guest(""))
		f.ok(f.BanAlone(f.ctx, guest.Account.Name, account.Ban{}))
		f.pass(100 * 365 * 24 * time.Hour)
		f.refused(fault.Banned)(f.guest(guest.GuestSecret))
		f.ok(f.UnbanAlone(f.ctx, guest.Account.Name))
		f.ok(f.guest(guest.GuestSecret))
	})
}

func TestNoLoginSlipsPastANewPassword(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.register("ada"))
		sessions := make([]service.Session, 30)
		outcomes := atOnce(len(sessions), func(i int) (err error) {
			if i == len(sessions)/2 {
				_, err = f.SetPassword(f.ctx, "ada", "battery staple")
			} else {
				sessions[i], err = f.loginFrom("", rightLogin)
			}
			return err
		})
		equal(t, "calls with a proper answer", outcomes["ok"]+outcomes[fault.WrongLogin.Code], len(sessions))
		f.void(fault.NotLoggedIn, sessions...)
	})
}

func TestAPlayerExportsAndDeletesTheirData(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		session := f.session(f.register("ada"))
		f.ok(f.db.Exec(f.ctx, `INSERT INTO saves (account_id, data, level, saved_at) VALUES ($1, $2, 'caves', 1)`,
			session.Account.ID, []byte{2, 0, 0, 0, 42, 0, 0, 0}))
		export, err := f.Export(f.ctx, as(session, service.Empty{}))
		f.ok(export, err)
		equal(t, "account", export.Account, session.Account)
		equal(t, "created", export.CreatedAt, f.now())
		text, err := json.Marshal(export)
		f.ok(text, err)
		equal(t, "holds the save", strings.Contains(string(text), "caves"), true)
		equal(t, "holds the hash", strings.Contains(string(text), "argon2"), false)

		f.refused(fault.WrongLogin)(f.DeleteOwn(f.ctx, as(session, service.DeleteAccountArgs{})))
		f.ok(f.DeleteOwn(f.ctx, as(session, service.DeleteAccountArgs{Password: secret})))
		f.playEnded(session, fault.AccountDeleted.Code)
		f.void(fault.NotLoggedIn, session)
		f.ok(f.DeleteOwn(f.ctx, as(f.session(f.guest("")), service.DeleteAccountArgs{})))
		for _, table := range []string{"accounts", "saves", "logins", "access_tokens"} {
			equal(t, table, f.count(table), 0)
		}
		equal(t, "the id is reused", f.session(f.register("ada")).Account.ID <= session.Account.ID+1, false)
	})
}

func TestAnOperatorFindsAndChangesAccounts(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ada := f.session(f.register("Ada_L"))
		f.ok(f.register("adaml"))
		guest := f.session(f.guest("")).Account.Name
		f.ok(f.SetStaff(f.ctx, "id:1", true))
		f.ok(f.BanAlone(f.ctx, "adaml", account.Ban{}))
		f.refused(fault.IsGuest)(f.SetStaff(f.ctx, guest, true))
		for filter, want := range map[account.Filter]string{
			{}:               "Ada_L adaml " + guest,
			{Limit: 2}:       "Ada_L adaml",
			{Search: "DA_"}:  "Ada_L",
			{Search: "%"}:    "",
			{Search: "\x00"}: "",
			{Staff: true}:    "Ada_L",
			{Banned: true}:   "adaml",
			{Guests: true}:   guest,
		} {
			found, err := f.List(f.ctx, filter)
			f.ok(found, err)
			var names []string
			for _, a := range found {
				names = append(names, a.Name)
			}
			equal(t, "found", strings.Join(names, " "), want)
		}

		f.refused(fault.NameTaken)(f.Rename(f.ctx, "ada_l", "ADAML"))
		f.refused(fault.AccountNotFound)(f.Rename(f.ctx, "id:99", "nobody"))
		f.ok(f.Rename(f.ctx, "ada_l", "Lovelace"))
		identity, err := f.use(ada)
		f.ok(identity, err)
		equal(t, "name", identity.Name, "Lovelace")
		equal(t, "staff", identity.Staff, true)
		f.ok(f.register("ada_l"))
	})
}
