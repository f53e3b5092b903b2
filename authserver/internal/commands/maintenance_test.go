package commands_test

import (
	"testing"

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
