package cli

import (
	"context"
	"errors"

	"github.com/tickhall/tickhall/authserver"
)

func init() {
	addCommand[authserverCommand]("authserver", "Run the service that keeps accounts, saves and the list of rooms.")
}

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
		p.serve(listener, server)
		// It stops before the listener does, which ends the game servers' long waits for orders.
		p.background(server.Run)
		p.announce("authserver", "http", listener)
		return nil
	})
}

// authFlags are the authserver's own settings.
type authFlags struct {
	Database databaseFlags `embed:""`
	HostKey  string        `secret:"" placeholder:"KEY" help:"The key that dedicated hosts must show."`
	Accounts accountFlags  `embed:"" group:"Accounts"`
}

// open returns an authserver that is not running yet. config holds the keys.
func (f authFlags) open(ctx context.Context, p *process, config authserver.Config) (*authserver.Server, error) {
	config.DatabaseURL, config.DataDir, config.HostKey = f.Database.DatabaseURL, f.Database.Data, f.HostKey
	config.Accounts = f.Accounts.config()
	config.Logger, config.Metrics = p.log, p.metrics
	server, err := authserver.New(ctx, config)
	if err != nil {
		return nil, err
	}
	p.onStop(func() { p.fail(server.Close()) })
	return server, nil
}
