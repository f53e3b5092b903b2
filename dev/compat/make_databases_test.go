//go:build long

package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// century keeps the fixtures' tokens and bans from running out.
const century = "876000h"

// fleeting has the tables that may be empty in a copy, and why.
var fleeting = map[string]string{"outbox": "an authserver folds each row into another table as soon as it is written"}

// storeDatabase plays and administers until each table has a row, and copies the database while it is in use.
func storeDatabase(t *testing.T, set release.Set, db testkit.Database) {
	mails := testkit.StartInbox(t)
	s := serveDatabase(t, withScripts(t, set), db,
		"--refresh-life", century, "--access-life", century, "--smtp-url", mails.URL, "--mail-from", "game@example.com")
	ada := s.Register("ada")
	userDir := t.TempDir()
	writeLines(t, set.Path(kindOf(db), "player.notes"), play(t, set, "first_visit", s.URL, userDir))
	logins, _ := filepath.Glob(filepath.Join(userDir, "godot", "app_userdata", "*", "tickhall"))
	testkit.Must(t, os.RemoveAll(filepath.Join(logins[0], "geometry")))
	testkit.Must(t, os.CopyFS(set.Path(kindOf(db), "user", "tickhall"), os.DirFS(logins[0])))

	testkit.Must(t, s.Call("set_email", ada.AccessToken, service.SetEmailArgs{Email: "ada@example.com", Password: stack.Password}, nil))
	testkit.Must(t, s.Call("confirm_email", ada.AccessToken, service.ConfirmEmailArgs{Code: mails.NextCode()}, nil))
	testkit.Must(t, s.Call("request_reset", "", service.RequestResetArgs{Email: "ada@example.com"}, nil))
	mails.NextCode()
	nia := s.Register("nia")
	writeLines(t, set.Path(kindOf(db), "rules.notes"), play(t, set, "first_stay", s.URL, ""))
	playTogether(t, s, nia, ada)
	held := administer(t, set, s)
	held.Nia = nia
	content, err := json.MarshalIndent(held, "", "\t")
	testkit.Must(t, err)
	testkit.WriteFile(t, string(append(content, '\n')), set.Path(kindOf(db), "clues.json"))

	outlast(t, db)
	copyDatabase(t, set, db)
	testkit.Must(t, listing.Of(readAsPlayer(t, s, nia)...).Write(set.Path(kindOf(db), "gateway.read")))
	testkit.Must(t, listing.Of(readAsOperator(t, set, s)...).Write(set.Path(kindOf(db), "operator.read")))
}

func administer(t *testing.T, set release.Set, s *stack.Stack) clues {
	s.Command("accounts", "import", set.Path(importedAccounts))
	s.Command("accounts", "delete", "deleted")
	s.Command("accounts", "reserve", "Admin")
	s.Command("accounts", "ban", s.Guest().Account.Name, "--reason", "For good")
	waiting := s.Guest()
	held := clues{URL: s.URL, Staff: s.Register("mira"), Banned: s.Register("mallory")}
	s.Command("accounts", "delete", s.Guest().Account.Name)
	s.Command("accounts", "ban", "mallory", "--reason", `Said "héllo"`, "--for", century)
	s.Command("accounts", "staff", "mira")

	token, room := logInToConsole(t, s), joinLobby(t, s, held.Staff, "").Welcome().Room
	var seat service.Ticket
	testkit.Must(t, s.Call("join", waiting.AccessToken, service.JoinRequest{Room: room}, &seat))
	callConsole(t, s, "overview", token, map[string]string{"server": seat.Server})
	callConsole(t, s, "announce", token, map[string]string{"text": "Double gold"})
	callConsole(t, s, "start_maintenance", token, map[string]string{"text": maintenanceMessage})
	if s.Call("join", held.Staff.AccessToken, service.JoinRequest{Code: "AAAAAA"}, nil) == nil {
		t.Fatal("a made-up code led to a room")
	}
	return held
}

// outlast gives a century to the rows whose life no flag sets, once all that rooms stored has been folded.
func outlast(t *testing.T, db testkit.Database) {
	pool := openSQL(t, db)
	testkit.Eventually(t, "an empty outbox", func() bool { return len(column(t, pool, `SELECT id FROM outbox`)) == 0 })
	life, err := time.ParseDuration(century)
	testkit.Must(t, err)
	for _, table := range []string{"chat_lines", "guild_offers", "reports", "party_invitations"} {
		_, err := pool.Exec(`UPDATE `+table+` SET expires_at = expires_at + $1`, life.Microseconds())
		testkit.Must(t, err)
	}
}

func copyDatabase(t *testing.T, set release.Set, db testkit.Database) {
	copied, tables := testkit.Database{Dir: t.TempDir()}, `SELECT name FROM sqlite_schema WHERE type = 'table'`
	var content []byte
	var err error
	if db.URL == "" {
		path := filepath.Join(t.TempDir(), sqliteFile)
		_, err = openSQL(t, db).Exec(`VACUUM INTO $1`, path)
		testkit.Must(t, err)
		content, err = os.ReadFile(path)
		testkit.Must(t, err)
		testkit.WriteFile(t, string(gzipped(t, content)), set.Path("sqlite", sqliteFile+".gz"))
	} else {
		content, err = exec.Command(testkit.PostgresProgram(t, "pg_dump"), "--no-owner", "--inserts", db.URL).Output()
		testkit.Must(t, err)
		// Comments and psql's own commands go, so that any client can load it.
		testkit.WriteFile(t, string(regexp.MustCompile(`(?m)^(--.*|\\.*|)\n`).ReplaceAll(content, nil)), set.Path("postgres", "dump.sql"))
		copied.URL, tables = testkit.Postgres(t), `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	wantNoTrace(t, "the database", content)
	restore(t, set, copied)
	pool := openSQL(t, copied)
	for _, table := range column(t, pool, tables) {
		if fleeting[table] == "" && slices.Equal(column(t, pool, `SELECT count(*) FROM `+table), []string{"0"}) {
			t.Errorf("the table %s is empty; have storeDatabase fill it through the product", table)
		}
	}
}

func gzipped(t *testing.T, content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(content)
	testkit.Must(t, err)
	testkit.Must(t, writer.Close())
	return packed.Bytes()
}
