package account_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account"
)

// In the sample file, every account has this password.
const samplePassword = "hunter2-demo"

func (f *fixture) sample() string {
	file, err := os.ReadFile("tutorial/testdata/PlayerIDs.json")
	f.ok(file, err)
	return string(file)
}

func (f *fixture) imports(file string, options account.ImportOptions) account.ImportReport {
	f.t.Helper()
	report, err := f.Import(f.ctx, strings.NewReader(file), options)
	f.ok(report, err)
	return report
}

func (f *fixture) oldHashes() int64 {
	count, err := f.CountOldHashes(f.ctx)
	f.ok(count, err)
	return count
}

func TestImportedAccountsLogInAndGetArgon2id(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.imports(f.sample(), account.ImportOptions{})
		equal(t, "old hashes", f.oldHashes(), 7)
		for _, name := range []string{"prehashed8", "ADA@example.com", "zoë unsalted", "stored as sent"} {
			equal(t, name, atOnce(3, func(int) error { _, err := f.login(name, samplePassword); return err })["ok"], 3)
			f.ok(f.login(name, samplePassword))
			f.refused(fault.WrongLogin)(f.login(name, "a guess"))
		}
		equal(t, "old hashes", f.oldHashes(), 3)

		identity, err := f.use(f.session(f.login("plain", samplePassword)))
		f.ok(identity, err)
		equal(t, "extra keys", string(identity.Extra), `{"Characters":[{"Name":"Grüne Fee","Gold":9007199254740993}],"Email":"plain@example.com"}`)

		expired, err := f.ExpireOldHashes(f.ctx)
		f.ok(expired, err)
		equal(t, "expired", expired, 3)
		f.refused(fault.PasswordExpired)(f.login("raw8", samplePassword))
		f.ok(f.login("prehashed8", samplePassword))
		f.ok(f.SetPassword(f.ctx, "raw8", secret))
		f.ok(f.login("raw8", secret))
	})
}

func TestImportingTwiceChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		equal(t, "would import", f.imports(f.sample(), account.ImportOptions{DryRun: true}).Imported, 8)
		equal(t, "accounts after a dry run", f.count("accounts"), 0)
		equal(t, "imported", f.imports(f.sample(), account.ImportOptions{}).Imported, 8)
		f.ok(f.Delete(f.ctx, "raw"))
		f.ok(f.Rename(f.ctx, "raw8", "renamed"))
		f.ok(f.SetPassword(f.ctx, "plain", secret))

		want := account.ImportReport{Total: 8, AlreadyImported: 8, Collisions: []account.Collision{}}
		want.MatchedByName = []string{"Zoë Unsalted", "stored as sent", "plain"}
		equal(t, "report", cmp.Diff(want, f.imports(f.sample(), account.ImportOptions{})), "")
		equal(t, "accounts", f.count("accounts"), 7)
		f.ok(f.login("plain", secret))
	})
}

func TestCollisionsAreListedAndNeverMerged(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.register("Ada"))
		const file = "{\"ada\": {\"Password\": \"one\"},\n\"B\": {\"Password\": \"two\"},\n\"b\": {\"Password\": \"three\"}}"
		collisions := []account.Collision{{Name: "ada", Line: 1, With: "Ada"}, {Name: "b", Line: 3, With: "B"}}
		for _, want := range []account.ImportReport{
			{Total: 3, Imported: 1, PlainText: 1, Collisions: collisions},
			{Total: 3, AlreadyImported: 1, MatchedByName: []string{"B"}, Collisions: collisions},
		} {
			equal(t, "report", cmp.Diff(want, f.imports(file, account.ImportOptions{})), "")
		}
		f.ok(f.login("ada", secret))
		f.ok(f.login("b", "two"))
		f.refused(fault.WrongLogin)(f.login("ada", "one"))
		f.refused(fault.WrongLogin)(f.login("b", "three"))
	})
}

func TestAnInterruptedImportLeavesNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ctx, interrupt := context.WithCancel(f.ctx)
		defer interrupt()
		_, err := f.Import(ctx, bytes.NewReader(hashedAccounts(500)), account.ImportOptions{Progress: func(_ string, done, _ int) {
			if done == 400 {
				interrupt()
			}
		}})
		equal(t, "failed", err != nil, true)
		equal(t, "accounts", f.count("accounts"), 0)
		equal(t, "imported afterwards", f.imports(string(hashedAccounts(500)), account.ImportOptions{}).Imported, 500)
		equal(t, "accounts", f.count("accounts"), 500)
	})
}

func TestNamesMeetHoweverFarApartInTheFile(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const entry = `: {"Password": "x"}`
		between := strings.Trim(string(hashedAccounts(250)), "{}")
		_, err := f.Import(f.ctx, strings.NewReader(`{"a"`+entry+",\r\n"+between+` "a"`+entry+"}"), account.ImportOptions{})
		equal(t, "the error", fmt.Sprint(err), `line 252, column 2: duplicate key "a", first at line 1, column 2; remove or rename one of the two`)
		equal(t, "accounts", f.count("accounts"), 0)

		file := "{" + strings.ReplaceAll("\n"+between, "\n\"", "\n\"p") + strings.ReplaceAll("\n"+between, "\n\"", "\n\"P") + "}"
		report := f.imports(file, account.ImportOptions{})
		equal(t, "imported and left out", [2]int{report.Imported, len(report.Collisions)}, [2]int{250, 250})
	})
}
