package authserver_test

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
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

func TestAccountsNeedTheGatewaysKeyAndOutlastAnOutage(t *testing.T) {
	address, err := url.Parse(testkit.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	link := toxiproxy.NewProxy(&toxiproxy.ApiServer{Logger: new(zerolog.Nop()), Metrics: toxiproxy.NewMetricsContainer(nil)}, "postgres", testkit.ReserveAddress(t), address.Host)
	if err := link.Start(); err != nil {
		t.Fatal(err)
	}
	defer link.Stop()
	address.Host = link.Listen
	config := accountsConfig(testkit.Database{URL: address.String()})
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	server, err := authserver.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	gateway := service.InProcess(server, config.GatewayKey)
	newGuest := func(client *service.Client) error {
		_, err := service.Guest.Do(t.Context(), client, service.AccountCall[service.GuestArgs]{})
		return err
	}
	if err := newGuest(service.InProcess(server, config.GameServerKey)); !fault.WrongKey.Is(err) {
		t.Errorf("a game server's key gave %v", err)
	}

	link.Stop()
	for range 3 {
		if err := newGuest(gateway); !fault.Unavailable.Is(err) || fault.From(err).RetryAfter == 0 || gateway.Ready(t.Context()) == nil {
			t.Errorf("with no database, a login gave %v and /readyz %v", err, gateway.Ready(t.Context()))
		}
	}
	if err := link.Start(); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "logins to work again", func() bool { return newGuest(gateway) == nil && gateway.Ready(t.Context()) == nil })
}
