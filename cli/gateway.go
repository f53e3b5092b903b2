package cli

import (
	"context"

	"github.com/tickhall/tickhall/gateway"
)

type gatewayCommand struct {
	Listen     string   `default:"127.0.0.1:1910" help:"Address for players."`
	Authserver []string `default:"http://127.0.0.1:1911" help:"URLs of the authservers, separated by commas."`
	GatewayKey string   `secret:"" placeholder:"KEY" help:"The authserver's key for gateways."`
	Data       string   `default:"tickhall-data" placeholder:"DIR" help:"Folder for the certificates of ACME."`

	Door    doorFlags    `embed:"" group:"Gateway"`
	TLS     tlsFlags     `embed:"" group:"TLS"`
	Process processFlags `embed:"" group:"Watching"`
}

func (gatewayCommand) Help() string {
	return `Example:

  TICKHALL_GATEWAY_KEY_FILE=secrets/gateway-key tickhall gateway --listen :1910 --authserver http://10.0.0.2:1911`
}

func (c gatewayCommand) Run(ctx context.Context, run *invocation) error {
	if err := requireKey("gateway-key", c.GatewayKey); err != nil {
		return err
	}
	return c.Process.run(ctx, run.Stderr, func(p *process) error {
		listener, scheme, err := entrance{address: c.Listen, tls: c.TLS, dataDir: c.Data}.open(p)
		if err != nil {
			return err
		}
		if err := c.Door.open(p, listener, gateway.Config{Authservers: c.Authserver, Key: c.GatewayKey}); err != nil {
			return err
		}
		p.announce("gateway", scheme, listener)
		return nil
	})
}
