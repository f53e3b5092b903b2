package cli

import (
	"net"
	"time"

	"github.com/tickhall/tickhall/gateway"
)

// doorFlags are the gateway's own settings, in serve and gateway.
type doorFlags struct {
	AllowedOrigins    []string      `placeholder:"ORIGIN" help:"Web pages that may connect, as in https://*.example.com (default: all)."`
	TrustedProxies    []string      `placeholder:"NETWORK" help:"Proxies whose X-Forwarded-For is trusted, as in 127.0.0.1 or 10.0.0.0/8."`
	NoRateLimits      bool          `help:"Lift the limits on addresses and on guesses, for load tests."`
	LimitRequests     gateway.Rate  `default:"${limit_requests}" help:"Requests from one address."`
	LimitNewAccounts  gateway.Rate  `default:"${limit_new_accounts}" help:"New accounts and guests from one address."`
	LimitWrongLogins  gateway.Rate  `default:"${limit_wrong_logins}" help:"Wrong passwords and reset codes from one address."`
	LimitWrongCodes   gateway.Rate  `default:"${limit_wrong_codes}" help:"Wrong room codes and host keys from one address."`
	LimitMails        gateway.Rate  `default:"${limit_mails}" help:"Mails asked for from one address."`
	LimitSockets      int           `default:"${limit_sockets}" help:"Open sockets from one address."`
	MaxRequest        int           `default:"${max_request}" help:"Most bytes in one request."`
	IdleSocketTimeout time.Duration `default:"${idle_socket_timeout}" help:"How long a gateway socket may go unused."`
}

// open serves a gateway on listener. config says where the other services are.
func (f doorFlags) open(p *process, listener net.Listener, config gateway.Config) error {
	config.AllowedOrigins, config.TrustedProxies = f.AllowedOrigins, f.TrustedProxies
	config.Logger, config.Metrics = p.log, p.metrics
	config.Limits = gateway.Limits{
		NoRateLimits: f.NoRateLimits, Requests: f.LimitRequests, NewAccounts: f.LimitNewAccounts, WrongLogins: f.LimitWrongLogins,
		WrongCodes: f.LimitWrongCodes, Mails: f.LimitMails, Sockets: f.LimitSockets, MaxRequest: f.MaxRequest,
		IdleSocketTimeout: f.IdleSocketTimeout,
	}
	door, err := gateway.New(config)
	if err != nil {
		return err
	}
	p.onStop(door.Close)
	p.serveCounting(listener, door, door.ConnState)
	return nil
}
