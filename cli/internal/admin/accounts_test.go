package admin_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/testkit"
)

// databaseShell runs commands on one database.
type databaseShell struct {
	t     *testing.T
	flags []string
	stdin string
}

func shellOn(t *testing.T, db testkit.Database) databaseShell {
	return databaseShell{t: t, flags: []string{"--data", db.Dir, "--database-url", db.URL}}
}

func (s databaseShell) typing(stdin string) databaseShell {
	s.stdin = stdin
	return s
}

func (s databaseShell) run(command string, more ...string) (string, error) {
	var stdout, stderr strings.Builder
	err := cli.Run(s.t.Context(), nil, slices.Concat(strings.Fields(command), more, s.flags), strings.NewReader(s.stdin), &stdout, &stderr)
	return stdout.String(), err
}

func (s databaseShell) prints(want, command string, more ...string) {
	s.t.Helper()
	if got, err := s.run(command, more...); err != nil || !strings.Contains(got, want) {
		s.t.Errorf("%s printed %q and gave %v, want %q", command, got, err, want)
	}
}

func (s databaseShell) fails(want, command string, more ...string) {
	s.t.Helper()
	if _, err := s.run(command, more...); err == nil || !strings.Contains(err.Error(), want) {
		s.t.Errorf("%s gave %v, want %q", command, err, want)
	}
}

func (s databaseShell) file(content string) string {
	path := filepath.Join(s.t.TempDir(), "PlayerIDs.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func TestAccountsCommands(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		s := shellOn(t, db)
		s.fails("no password was given", "accounts create ada")
		s.typing("\uFEFF1234567\r\n").fails("this one has 7", "accounts create ada")
		s.typing("correct horse\n").prints(`Created "ada" (id 1, staff).`, "accounts create ada --staff")
		s.prints(`Updated "ada" (id 1).`, "accounts staff ADA --remove")
		s.prints(`Renamed to "Lovelace"`, "accounts rename id:1 Lovelace")
		s.typing("battery staple").prints(`Set the password of "Lovelace"`, "accounts set-password lovelace")
		s.fails(`there is no account "ada"`, "accounts show ada")

		s.fails("write it like 30m, 12h or 7d", "accounts ban lovelace --for 0d")
		s.fails("write it like 2030-01-31", "accounts ban lovelace --until 01/02/2999")
		s.fails("has passed", "accounts ban lovelace --until 2001-01-01")
		s.prints("banned until 2999-01-31 17:00 UTC", "accounts ban lovelace --until 2999-01-31T18:00:00+01:00 --reason", "spam\x1b[2J")
		s.prints(`ban reason  "spam\x1b[2J"`, "accounts show lovelace")
		s.prints("1   Lovelace  -", "accounts list love --banned")
		var banned account.Details
		text, err := s.run("accounts ban lovelace --for 7d --json")
		if err != nil || json.Unmarshal([]byte(text), &banned) != nil || time.Until(banned.Ban.Until).Round(time.Hour) != 7*24*time.Hour {
			t.Errorf("a ban for 7d printed %q and gave %v", text, err)
		}
		s.prints(`"ban":null`, "accounts unban lovelace --json")

		s.prints("RESERVED\nAdmin\nroot\n", "accounts reserve root Admin")
		s.prints(`["root"]`, "accounts reserve --remove admin --json")
		s.prints("Would delete 0 idle guests.", "accounts prune-guests --dry-run")
		s.prints(`Deleted "Lovelace"`, "accounts delete lovelace")
		s.prints("[]\n", "accounts list --json")
	})
}

func TestAccountsImport(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		s := shellOn(t, db)
		entry := `{"Password": "` + strings.Repeat("ab", 32) + `", "Salt": "1"}`
		whole := `{"ada": ` + entry + ",\n" + `"ADA": ` + entry + `, "bob": {"Password": "short"}}`
		s.fails("PlayerIDs.json: line 2, column 128: the file is truncated", "accounts import", s.file(whole[:len(whole)-4]))
		s.fails("raise --max-account-file", "accounts import --max-account-file 1048576", s.file(whole+strings.Repeat(" ", 1<<20)))
		s.prints("Dry run: would import 2 of 3 accounts.", "accounts import --dry-run", s.file(whole))
		s.prints("[]\n", "accounts list --json")

		s.prints(`line 2: "ADA" collides with "ada"`, "accounts import", s.file(whole))
		s.prints(`"imported":0,"plain_text":0,"already_imported":2`, "accounts import --json", s.file(whole))
		s.prints("import it again:\n  \"bob\"\n", "accounts import", s.file(`{"bob": {"Password": "another bob's"}}`))
		s.prints("imported password", "accounts list --old-hashes")
		s.prints("Remaining: 1 old hash.", "accounts old-hashes")
		s.prints(`{"expired":1}`, "accounts old-hashes --expire --json")
		s.prints("expired password", "accounts show ada")
	})
}

func TestAMistypedFolderIsNotTakenForAnEmptyDatabase(t *testing.T) {
	typo := filepath.Join(t.TempDir(), "typo")
	s := shellOn(t, testkit.Database{Dir: typo})
	for _, command := range []string{"list", "ban ada", "old-hashes --expire", "prune-guests"} {
		s.fails("holds no database; give the server's --data", "accounts "+command)
	}
	for _, wantNote := range []bool{true, false} {
		var stdout, stderr strings.Builder
		err := cli.Run(t.Context(), nil, []string{"accounts", "import", s.file("{}"), "--data", typo}, nil, &stdout, &stderr)
		if err != nil || strings.Contains(stderr.String(), "new database in "+typo) != wantNote {
			t.Errorf("the import noted %q and gave %v", &stderr, err)
		}
	}
}

func TestCommandsThatOnlyLookMakeNoDatabase(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		db.Dir = filepath.Join(db.Dir, "new")
		s := shellOn(t, db)
		s.prints("would import 1 of 1 account", "accounts import --dry-run", s.file(`{"ada": {"Password": "plain"}}`))
		s.prints(`{"version":0,`, "migrate status --json")
		s.fails("migrate up", "authserver --listen 127.0.0.1:0 --gateway-key", strings.Repeat("g", 32), "--gameserver-key", strings.Repeat("s", 32))
		if _, err := os.Stat(db.Dir); !os.IsNotExist(err) {
			t.Errorf("the data folder was made: %v", err)
		}
	})
}

func TestMigrateCommands(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		s, backup := shellOn(t, db), t.TempDir()
		s.prints("pending", "migrate status")
		s.prints("Applied 00001_accounts.sql.", "migrate up")
		s.prints("is up to date", "migrate up")
		s.prints(`{"version":1,"name":"00001_accounts.sql","applied":true}`, "migrate status --json")
		s.prints("admin", "accounts reserve admin")

		s.fails("name the target", "migrate copy")
		shellOn(t, testkit.Database{Dir: backup}).fails("holds no database", "migrate copy --to-data", t.TempDir())
		s.prints(`{"table":"reserved_names","rows":1}`, "migrate copy --json --to-data", backup)
		s.fails("already holds data", "migrate copy --to-data", backup)
		shellOn(t, testkit.Database{Dir: backup}).prints("admin", "accounts reserve")

		s.prints("Undid ", "migrate down --lose-data")
		s.fails(`run "tickhall migrate up"`, "accounts list")
	})
}
