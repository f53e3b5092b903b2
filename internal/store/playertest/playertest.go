// Package playertest gives the tests of the store logged-in players, and a clock to step.
package playertest

import (
	"encoding/json"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/pushes"
	"github.com/tickhall/tickhall/internal/testkit"
)

// World is one database with its accounts.
type World struct {
	T        *testing.T
	DB       *database.DB
	Accounts *account.Store
	start    time.Time
	elapsed  atomic.Int64
}

// Each runs test on both kinds of database.
func Each(t *testing.T, test func(*testing.T, *World)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		w := &World{T: t, DB: db, start: time.Now()}
		w.Accounts = account.NewStore(db, account.Config{Play: belongings.Play(), Now: w.Now, AccessLife: 365 * 24 * time.Hour, MaxCharacters: 5})
		test(t, w)
	})
}

// Now is the time on the world's clock, which moves only by Pass.
func (w *World) Now() time.Time { return w.start.Add(time.Duration(w.elapsed.Load())) }

// Pass steps the clock.
func (w *World) Pass(span time.Duration) { w.elapsed.Add(int64(span)) }

// Exec runs a statement.
func (w *World) Exec(statement string, values ...any) {
	w.T.Helper()
	_, err := w.DB.Exec(w.T.Context(), statement, values...)
	testkit.Must(w.T, err)
}

// Count returns the number of rows in a table, which a condition may follow.
func (w *World) Count(from string) int {
	w.T.Helper()
	count, err := database.Column[int](w.DB.QueryRow(w.T.Context(), `SELECT count(*) FROM `+from))
	testkit.Must(w.T, err)
	return count
}

// Refused fails the test unless err is of a kind.
func (w *World) Refused(kind fault.Kind, err error) {
	w.T.Helper()
	if !kind.Is(err) {
		w.T.Fatalf("got %v, want %s", err, kind.Code)
	}
}

// Player is an account that plays a character. The two ids differ, so that a test shows a mix-up.
type Player struct {
	Account, Character int64
	Name, Token        string

	world  *World
	cursor int64
}

// Player logs a new guest in, as a character of a name.
func (w *World) Player(name string) *Player {
	w.T.Helper()
	session, err := w.Accounts.Guest(w.T.Context(), service.AccountCall[service.GuestArgs]{})
	testkit.Must(w.T, err)
	p := &Player{Account: session.Account.ID, Name: name, Token: session.AccessToken, world: w}
	list, err := w.Accounts.CreateCharacter(w.T.Context(), Call(p, service.CreateCharacterArgs{Name: name}))
	testkit.Must(w.T, err)
	p.Character = list.Characters[1].ID
	p.Choose(p.Character)
	p.Pushes("")
	return p
}

// Call wraps arguments as the gateway does.
func Call[Args any](p *Player, args Args) service.AccountCall[Args] {
	return service.AccountCall[Args]{Token: p.Token, Args: args}
}

// Choose plays another character. The account's id is that of its first.
func (p *Player) Choose(character int64) {
	p.world.T.Helper()
	_, err := p.world.Accounts.ChooseCharacter(p.world.T.Context(), Call(p, service.CharacterArgs{Character: character}))
	testkit.Must(p.world.T, err)
}

// Block blocks another's account.
func (p *Player) Block(other *Player) {
	p.world.Exec(`INSERT INTO blocks (account_id, blocked_id) VALUES ($1, $2)`, p.Account, other.Account)
}

// Pushes returns the bodies of the pushes of a kind that have come since its last call.
func (p *Player) Pushes(kind string) (bodies []json.RawMessage) {
	p.world.T.Helper()
	reply, err := pushes.Missed(p.world.T.Context(), p.world.DB, p.Account, &p.cursor)
	testkit.Must(p.world.T, err)
	p.cursor = reply.Cursor
	for _, push := range reply.Missed {
		if push.Kind == kind {
			bodies = append(bodies, push.Body)
		}
	}
	return bodies
}

// Export returns the player's export, as JSON.
func (p *Player) Export() string {
	p.world.T.Helper()
	export, err := p.world.Accounts.Export(p.world.T.Context(), Call(p, service.Empty{}))
	testkit.Must(p.world.T, err)
	text, err := json.Marshal(export)
	testkit.Must(p.world.T, err)
	return string(text)
}

// DeleteAccount deletes the player's account.
func (p *Player) DeleteAccount() error {
	_, err := p.world.Accounts.DeleteOwn(p.world.T.Context(), Call(p, service.DeleteAccountArgs{}))
	return err
}

// DeleteCharacter deletes the character that the player was made with.
func (p *Player) DeleteCharacter() error {
	_, err := p.world.Accounts.DeleteCharacter(p.world.T.Context(), Call(p, service.CharacterArgs{Character: p.Character}))
	return err
}
