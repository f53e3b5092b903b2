package admin_test

import (
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestMaintenanceCommands(t *testing.T) {
	shell := shellOn(t, testkit.Database{Dir: t.TempDir()})
	shell.fails("holds no database", "maintenance start", "Back soon")
	shell.prints("", "migrate up")
	shell.fails("plain text", "maintenance start", " ")
	shell.fails("plain text", "announce", "")
	shell.fails("negative", "maintenance start", "Back soon", "--close-in=-1m")
	shell.prints("is off", "maintenance status")
	shell.prints("may go on", "maintenance start", "Back soon")
	shell.prints("closes at", "maintenance start", "Back at two", "--close-in=5m")
	shell.prints(`"Back at two". Play closes at`, "maintenance status")
	shell.prints("is off", "maintenance end")
	shell.prints("is off", "maintenance status")
}

func TestWhatIsDoneToPlayersIsAudited(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		shell := shellOn(t, at)
		shell.typing("correct horse").prints("Created", "accounts create ada")
		shell.prints("Banned", "accounts ban ADA --reason spam --until 2999-01-31")
		shell.fails("no account", "accounts ban bob")
		shell.prints("Unbanned", "accounts unban ada")
		shell.prints("Announced", "announce hello")
		shell.prints("is on", "maintenance start soon")
		shell.prints("is off", "maintenance end")
		shell.prints("Updated", "accounts staff ada")
		shell.prints("Updated", "accounts staff ada --remove")
		shell.typing("battery staple").prints("Set", "accounts set-password ada")
		shell.fails("spaces", "accounts rename ada", "a b")
		shell.prints("Renamed", "accounts rename id:1 eve")
		shell.prints("Deleted", "accounts delete eve")
		shell.prints("root", "accounts reserve root")

		db, err := database.Open(t.Context(), database.Location(at))
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		got, err := database.All(t.Context(), db, database.Column[string],
			`SELECT action || '/' || target_name || '/' || detail FROM audit WHERE address = 'command line' AND staff_name <> '' ORDER BY id`)
		want := []string{
			"create/ada/", "ban/ada/spam (until 2999-01-31 00:00 UTC)", "unban/ada/", "announce//hello", "start maintenance//soon", "end maintenance//",
			"make staff/ada/", "remove staff/ada/", "set password/ada/", `rename/eve/was "ada"`, "delete/eve/", `reserve names//["root"]`,
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
