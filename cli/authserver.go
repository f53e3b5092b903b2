package cli

import (
	"context"
	"errors"
	"net/http"
	"path"

	"github.com/tickhall/tickhall/authserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

type authserverCommand struct {
	Listen        string `default:"127.0.0.1:1911" help:"Address for the other services. Keep it off the internet."`
	GatewayKey    string `secret:"" placeholder:"KEY" help:"The key that gateways must show."`
	GameserverKey string `secret:"" placeholder:"KEY" help:"The key that game servers must show."`

	Auth    authFlags    `embed:""`
	Process processFlags `embed:"" group:"Watching"`
}

func (authserverCommand) Help() string {
	return `It does not change the schema: run "tickhall migrate up" first.

Example:

  export TICKHALL_GATEWAY_KEY_FILE=secrets/gateway-key TICKHALL_GAMESERVER_KEY_FILE=secrets/gameserver-key
  tickhall authserver --listen 10.0.0.2:1911 --database-url postgres://tickhall@db/tickhall`
}

func (c authserverCommand) Run(ctx context.Context, run *invocation) error {
	if err := errors.Join(requireKey("gateway-key", c.GatewayKey), requireKey("gameserver-key", c.GameserverKey)); err != nil {
		return err
	}
	return c.Process.run(ctx, run.Stderr, func(p *process) error {
		listener, err := p.listen("--listen", c.Listen)
		if err != nil {
			return err
		}
		server, err := c.Auth.open(ctx, p, authserver.Config{GatewayKey: c.GatewayKey, GameServerKey: c.GameserverKey})
		if err != nil {
			return err
		}
		stopping, stop := context.WithCancel(context.Background())
		p.serve(listener, endingWaits(stopping, server))
		p.onStop(stop)
		p.announce("authserver", "http", listener)
		return nil
	})
}

// endingWaits cuts the game servers' long waits for orders short when stopping
// ends. Other calls may finish.
func endingWaits(stopping context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == service.AwaitOrders.Name {
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(stopping, cancel)()
			r = r.WithContext(ctx)
		}
		next.ServeHTTP(w, r)
	})
}
