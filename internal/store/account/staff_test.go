package account_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

func TestAConsoleSessionIsHashedAndStaysEnded(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.Create(f.ctx, "mira", secret, true))
		for ending, end := range map[string]func(){
			"eight hours":    func() { f.pass(time.Minute) },
			"a new password": func() { f.ok(f.SetPassword(f.ctx, "mira", secret)) },
			"a ban": func() {
				f.ok(f.BanAlone(f.ctx, "mira", account.Ban{}))
				f.ok(f.UnbanAlone(f.ctx, "mira"))
			},
			"leaving the staff": func() {
				f.ok(f.SetStaff(f.ctx, "mira", false))
				f.ok(f.SetStaff(f.ctx, "mira", true))
			},
		} {
			token, err := f.OpenConsole(f.ctx, anonymous(service.LoginArgs{Username: "mira", Password: secret}))
			f.ok(token, err)
			if plain, err := database.Column[int](f.db.QueryRow(f.ctx, `SELECT count(*) FROM console_sessions WHERE hash = $1`, []byte(token))); plain != 0 || err != nil {
				t.Errorf("%d tokens are stored as they are: %v", plain, err)
			}
			f.pass(8*time.Hour - time.Minute)
			f.ok(f.ConsoleUser(f.ctx, token))
			end()
			if _, err := f.ConsoleUser(f.ctx, token); !fault.NotLoggedIn.Is(err) {
				t.Errorf("after %s the session gave %v", ending, err)
			}
		}
	})
}
