package compat_test

import (
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	importedAccounts = "game/PlayerIDs.json"
	importedPassword = "hunter2-demo"
)

// clues are what the players of a stored database had in their hands.
type clues struct {
	// URL is where the remembered login was made.
	URL string `json:"url"`
	// Staff and Banned are sessions from before the copy. The ban came after its login.
	Staff  service.Session `json:"staff"`
	Banned service.Session `json:"banned"`
	// Nia has two characters, and something of each kind that outlives a room. The first release has no such player.
	Nia service.Session `json:"nia"`
}

type args = map[string]any

func TestOldDatabasesOpenWhole(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set release.Set) {
		testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
			t.Parallel()
			restore(t, set, db)
			options := optionsFor(set)
			if !isFirst(set) {
				options = withScripts(t, set)
			}
			s := serveDatabase(t, options, db)
			wantAll(t, set.Path(kindOf(db), "operator.read"), readAsOperator(t, set, s))
			comeBack(t, set, s, db)
			if !isFirst(set) {
				wantAll(t, set.Path(kindOf(db), "rules.notes"), play(t, set, "second_stay", s.URL, ""))
			}
		})
	})
}

// The fixtures get older, and the machine that made them may have had another date.
func TestOldDatabasesOpenAtAnyDate(t *testing.T) {
	t.Parallel()
	const year = 365 * 24 * time.Hour
	eachSet(t, func(t *testing.T, set release.Set) {
		for name, shift := range map[string]time.Duration{"20 years later": -20 * year, "20 years earlier": 20 * year} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				db := testkit.Database{Dir: t.TempDir()}
				restore(t, set, db)
				shiftTimes(t, db, shift)
				comeBack(t, set, serveDatabase(t, optionsFor(set), db), db)
			})
		}
	})
}

// shiftTimes leaves alone the times that stand for never and for ever.
func shiftTimes(t *testing.T, db testkit.Database, shift time.Duration) {
	pool := openSQL(t, db)
	for _, change := range column(t, pool, `SELECT printf('UPDATE %s SET %s = %s + $1 WHERE %s BETWEEN 1 AND 1 << 62', t.name, c.name, c.name, c.name)
		FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND (c.name GLOB '*_at' OR c.name GLOB '*_until' OR c.name GLOB '*_since')`) {
		_, err := pool.Exec(change, shift.Microseconds())
		testkit.Must(t, err)
	}
	testkit.Must(t, pool.Close())
}

func cluesOf(t *testing.T, set release.Set, db testkit.Database) (held clues) {
	content, err := os.ReadFile(set.Path(kindOf(db), "clues.json"))
	testkit.Must(t, err)
	testkit.Must(t, json.Unmarshal(content, &held))
	return held
}

// comeBack has every player of the stored database return.
func comeBack(t *testing.T, set release.Set, s *stack.Stack, db testkit.Database) {
	held := cluesOf(t, set, db)
	want := func(code, operation, token string, arguments, result any) {
		t.Helper()
		if err := s.Call(operation, token, arguments, result); (err == nil) != (code == "") || err != nil && fault.From(err).Code != code {
			t.Errorf("%s %v gave %v, want %q", operation, arguments, err, code)
		}
	}
	if !isFirst(set) {
		wantAll(t, set.Path(kindOf(db), "gateway.read"), readAsPlayer(t, s, held.Nia))
	}
	var ada service.Session
	want("", "login", "", args{"username": "ADA", "password": stack.Password}, &ada)
	want("maintenance", "join", ada.AccessToken, args{"level": "town"}, nil)
	want("", "login", "", args{"username": "imported", "password": importedPassword}, nil)
	want("wrong_login", "login", "", args{"username": "ada", "password": importedPassword}, nil)
	want("banned", "login", "", args{"username": "mallory", "password": stack.Password}, nil)
	want("banned", "refresh", "", args{"refresh_token": held.Banned.RefreshToken}, nil)
	want("name_reserved", "register", "", args{"username": "admin", "password": stack.Password}, nil)
	want("", "account", held.Staff.AccessToken, nil, nil)
	want("", "refresh", "", args{"refresh_token": held.Staff.RefreshToken}, nil)
	// She was playing when the copy was made, so her lease is still in it.
	joinLobby(t, s, held.Staff, "")

	s.Command("accounts", "import", set.Path(importedAccounts))
	want("wrong_login", "login", "", args{"username": "deleted", "password": importedPassword}, nil)
	if newcomer := s.Guest().Account.ID; newcomer <= held.Banned.Account.ID+1 {
		t.Errorf("a new account got the id %d, which the last one had before its deletion", newcomer)
	}

	s.Command("maintenance", "end")
	notes := play(t, set, "second_visit", s.URL, "", set.Path(kindOf(db), "user"), held.URL)
	wantAll(t, set.Path(kindOf(db), "player.notes"), notes)
}

func joinLobby(t *testing.T, s *stack.Stack, session service.Session, key string) *client.Player {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	door := client.Gateway{URL: s.URL, Token: session.AccessToken}
	player, err := door.Join(ctx, service.JoinRequest{Level: "lobby", Key: key}, client.Options{})
	testkit.Must(t, err)
	t.Cleanup(player.Close)
	return player
}
