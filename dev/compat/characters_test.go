package compat_test

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/testkit"
)

// firstSchema is that of 0.1.0, which knows no characters.
const firstSchema = 3

func onFirstDatabases(t *testing.T, test func(*testing.T, release.Set, testkit.Database)) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set release.Set) {
		if isFirst(set) {
			testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
				t.Parallel()
				restore(t, set, db)
				test(t, set, db)
			})
		}
	})
}

// savesOfAccounts reads each account with its save, as 0.1.0 does.
func savesOfAccounts(t *testing.T, pool *sql.DB) (lines []string) {
	rows, err := pool.Query(`SELECT id, name, data, coalesce(level, ''), coalesce(saved_at, 0) FROM accounts LEFT JOIN saves ON account_id = id ORDER BY id`)
	testkit.Must(t, err)
	defer rows.Close()
	for rows.Next() {
		var who service.NamedCharacter
		var save service.Save
		var savedAt int64
		testkit.Must(t, rows.Scan(&who.ID, &who.Name, &save.Data, &save.Level, &savedAt))
		lines = append(lines, fmt.Sprint(who, save, savedAt))
	}
	testkit.Must(t, rows.Err())
	return lines
}

func savesOfCharacters(t *testing.T, db *database.DB) (lines []string) {
	accounts, err := database.All(t.Context(), db, database.Column[int64], `SELECT id FROM accounts ORDER BY id`)
	testkit.Must(t, err)
	for _, account := range accounts {
		all, err := character.List(t.Context(), db, account)
		testkit.Must(t, err)
		for _, c := range all {
			stored, _, err := saves.ReadOf(t.Context(), db, c.ID)
			testkit.Must(t, err)
			lines = append(lines, fmt.Sprint(c.NamedCharacter, stored.Save, max(stored.SavedAt.UnixMicro(), 0)))
		}
	}
	return lines
}

func wantSaves(t *testing.T, when string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s, the saves are\n%s\nwant\n%s", when, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func migrateDown(ctx context.Context, db *database.DB, loseData bool) error {
	for {
		if undone, err := db.MigrateDown(ctx, loseData); err != nil || undone.Version == firstSchema+1 {
			return err
		}
	}
}

func TestEachSaveOfTheFirstReleaseBecomesAFirstCharactersAndComesBack(t *testing.T) {
	onFirstDatabases(t, func(t *testing.T, set release.Set, at testkit.Database) {
		pool := openSQL(t, at)
		before := savesOfAccounts(t, pool)
		if saved := column(t, pool, `SELECT level FROM saves WHERE saved_at <> 0`); len(saved) < 2 {
			t.Fatalf("the database has only the saves %v", saved)
		}
		db := dbtest.Migrated(t, database.Location(at))
		wantSaves(t, "after the migration", savesOfCharacters(t, db), before)
		testkit.Must(t, migrateDown(t.Context(), db, false))
		wantSaves(t, "after undoing it at once", savesOfAccounts(t, pool), before)

		s := serveDatabase(t, optionsFor(set), at)
		s.Command("maintenance", "end")
		var ada service.Session
		var list service.CharacterList
		testkit.Must(t, s.Call("login", "", service.LoginArgs{Username: "ada", Password: stack.Password}, &ada))
		testkit.Must(t, s.Call("create_character", ada.AccessToken, service.CreateCharacterArgs{Name: "Merlin"}, &list))
		door := client.Gateway{URL: s.URL, Token: ada.AccessToken}
		merlin, err := door.Join(t.Context(), service.JoinRequest{Level: "town", Character: list.Characters[1].ID}, client.Options{})
		testkit.Must(t, err)
		merlin.Close()
		s.Game.Stop()
		played := savesOfCharacters(t, db)
		if !slices.ContainsFunc(played, func(line string) bool { return strings.Contains(line, "Merlin") && strings.Contains(line, "town") }) {
			t.Fatalf("the second character was not saved: %v", played)
		}

		other := database.Location{Dir: t.TempDir()}
		if at.URL == "" {
			other.URL = testkit.Postgres(t)
		}
		copied := dbtest.Open(t, other)
		_, err = database.Copy(t.Context(), db, copied)
		testkit.Must(t, err)
		wantSaves(t, "in a copy on the other engine", savesOfCharacters(t, copied), played)
		if account, _ := dbtest.Player(t, copied, "newcomer"); account <= list.Characters[1].ID {
			t.Errorf("in the copy, a new account has the id %d, which a character has", account)
		}

		if err := migrateDown(t.Context(), db, false); err == nil || !strings.Contains(err.Error(), "--lose-data") {
			t.Fatalf("dropping a second character gave %v", err)
		}
		testkit.Must(t, migrateDown(t.Context(), db, true))
		wantSaves(t, "after undoing it with a second character in play", savesOfAccounts(t, pool), before)
	})
}

func TestTheFirstAddonPlaysOnTheFirstDatabases(t *testing.T) {
	project := projectWithAddonOf(t, archive.Set("0.1.0"))
	onFirstDatabases(t, func(t *testing.T, set release.Set, db testkit.Database) {
		s := serveDatabase(t, optionsFor(set), db)
		s.Command("maintenance", "end")
		notes := playIn(t, testkit.Godot{Project: project}, set, "second_visit", s.URL, set.Path(kindOf(db), "user"), cluesOf(t, set, db).URL)
		wantAll(t, set.Path(kindOf(db), "player.notes"), notes)
	})
}
