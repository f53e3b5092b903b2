package authserver_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

func accountsConfig(db testkit.Database) authserver.Config {
	return authserver.Config{
		DatabaseURL: db.URL, DataDir: db.Dir, Migrate: true,
		GatewayKey: strings.Repeat("g", 32), GameServerKey: strings.Repeat("s", 32),
	}
}

func TestNewSaysWhatToMend(t *testing.T) {
	for want, spoil := range map[string]func(*authserver.Config){
		`run "tickhall migrate up"`: func(c *authserver.Config) { c.Migrate = false },
		"gateway key is too short":  func(c *authserver.Config) { c.GatewayKey = "" },
		"--hash-workers":            func(c *authserver.Config) { c.Accounts.HashWorkers = -1 },
		"--mail-from":               func(c *authserver.Config) { c.Accounts.SMTPURL = "smtp://ada:hunter2@127.0.0.1:587" },
		"--smtp-url is not valid":   func(c *authserver.Config) { c.Accounts.SMTPURL = "smtp://ada:hunter2#@127.0.0.1" },
	} {
		config := accountsConfig(testkit.Database{Dir: t.TempDir()})
		spoil(&config)
		if _, err := authserver.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
