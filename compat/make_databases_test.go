//go:build long

package compat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/emersion/go-smtp"

	"github.com/tickhall/tickhall/compat/internal/listing"
	"github.com/tickhall/tickhall/compat/internal/release"
	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/internal/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// century keeps the fixtures' tokens and bans from running out.
const century = "876000h"

// storeDatabase plays and administers until each table has a row, and copies the database while it is in use.
func storeDatabase(t *testing.T, set release.Set, db testkit.Database) {
	mails := startInbox(t)
	s := serveDatabase(t, set, db, "--refresh-life", century, "--access-life", century, "--smtp-url", mails.url, "--mail-from", "game@example.com")
	ada := s.Register("ada")
	userDir := t.TempDir()
	writeLines(t, set.Path(kindOf(db), "player.notes"), play(t, set, "first_visit", s.URL, userDir))
	logins, _ := filepath.Glob(filepath.Join(userDir, "godot", "app_userdata", "*", "tickhall"))
	must(t, os.RemoveAll(filepath.Join(logins[0], "geometry")))
	must(t, os.CopyFS(set.Path(kindOf(db), "user", "tickhall"), os.DirFS(logins[0])))

	must(t, s.Call("set_email", ada.AccessToken, service.SetEmailArgs{Email: "ada@example.com", Password: stack.Password}, nil))
	must(t, s.Call("confirm_email", ada.AccessToken, service.ConfirmEmailArgs{Code: mails.nextCode(t)}, nil))
	must(t, s.Call("request_reset", "", service.RequestResetArgs{Email: "ada@example.com"}, nil))
	mails.nextCode(t)
	held := administer(t, set, s)
	content, err := json.MarshalIndent(held, "", "\t")
	must(t, err)
	write(t, set.Path(kindOf(db), "clues.json"), append(content, '\n'))

	copyDatabase(t, set, db)
	must(t, listing.Of(readAsOperator(t, s)...).Write(set.Path(kindOf(db), "operator.read")))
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

	token, room := logInToConsole(t, s), joinLobby(t, s, held.Staff).Welcome().Room
	var seat service.Ticket
	must(t, s.Call("join", waiting.AccessToken, service.JoinRequest{Room: room}, &seat))
	callConsole(t, s, "overview", token, map[string]string{"server": seat.Server})
	callConsole(t, s, "announce", token, map[string]string{"text": "Double gold"})
	callConsole(t, s, "start_maintenance", token, map[string]string{"text": maintenanceMessage})
	if s.Call("join", held.Staff.AccessToken, service.JoinRequest{Code: "AAAAAA"}, nil) == nil {
		t.Fatal("a made-up code led to a room")
	}
	return held
}

func copyDatabase(t *testing.T, set release.Set, db testkit.Database) {
	copied, tables := testkit.Database{Dir: t.TempDir()}, `SELECT name FROM sqlite_schema WHERE type = 'table'`
	var content []byte
	var err error
	if db.URL == "" {
		path := filepath.Join(t.TempDir(), sqliteFile)
		_, err = openSQL(t, db).Exec(`VACUUM INTO $1`, path)
		must(t, err)
		content, err = os.ReadFile(path)
		must(t, err)
		write(t, set.Path("sqlite", sqliteFile+".gz"), gzipped(t, content))
	} else {
		content, err = exec.Command(testkit.PostgresProgram(t, "pg_dump"), "--no-owner", "--inserts", db.URL).Output()
		must(t, err)
		// Comments and psql's own commands go, so that any client can load it.
		write(t, set.Path("postgres", "dump.sql"), regexp.MustCompile(`(?m)^(--.*|\\.*|)\n`).ReplaceAll(content, nil))
		copied.URL, tables = testkit.Postgres(t), `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	wantNoTrace(t, "the database", content)
	restore(t, set, copied)
	pool := openSQL(t, copied)
	for _, table := range column(t, pool, tables) {
		if slices.Equal(column(t, pool, `SELECT count(*) FROM `+table), []string{"0"}) {
			t.Errorf("the table %s is empty; have storeDatabase fill it through the product", table)
		}
	}
}

func gzipped(t *testing.T, content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(content)
	must(t, err)
	must(t, writer.Close())
	return packed.Bytes()
}

// inbox is an SMTP server on loopback, and its one session.
type inbox struct {
	url   string
	mails chan string
}

func startInbox(t *testing.T) *inbox {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	box := &inbox{"smtp://" + listener.Addr().String(), make(chan string, 8)}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return box, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return box
}

func (b *inbox) nextCode(t *testing.T) string {
	testkit.Eventually(t, "a mail", func() bool { return len(b.mails) > 0 })
	return strings.TrimSpace(regexp.MustCompile(`(?m)^ +[A-Z0-9-]{10,}\s*$`).FindString(<-b.mails))
}

func (*inbox) Reset()                               {}
func (*inbox) Logout() error                        { return nil }
func (*inbox) Mail(string, *smtp.MailOptions) error { return nil }
func (*inbox) Rcpt(string, *smtp.RcptOptions) error { return nil }

func (b *inbox) Data(r io.Reader) error {
	text, err := io.ReadAll(r)
	b.mails <- string(text)
	return err
}
