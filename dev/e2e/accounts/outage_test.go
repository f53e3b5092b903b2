package accounts_test

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAccountsNeedTheGatewaysKeyAndOutlastAnOutage(t *testing.T) {
	address, err := url.Parse(testkit.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	proxy := toxiproxy.NewProxy(&toxiproxy.ApiServer{Logger: new(zerolog.Nop()), Metrics: toxiproxy.NewMetricsContainer(nil)}, "postgres", testkit.ReserveAddress(t), address.Host)
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	defer proxy.Stop()
	address.Host = proxy.Listen
	config := authserver.Config{
		DatabaseURL: address.String(), Migrate: true,
		GatewayKey: strings.Repeat("g", 32), GameServerKey: strings.Repeat("s", 32),
	}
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

	proxy.Stop()
	for range 3 {
		if err := newGuest(gateway); !fault.Unavailable.Is(err) || fault.From(err).RetryAfter == 0 || gateway.Ready(t.Context()) == nil {
			t.Errorf("with no database, a login gave %v and /readyz %v", err, gateway.Ready(t.Context()))
		}
	}
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "logins to work again", func() bool { return newGuest(gateway) == nil && gateway.Ready(t.Context()) == nil })
}
