// Package stack starts real Tickhall stacks for tests, on loopback ports.
//
//	s := stack.Serve(t, stack.Options{Game: shop})
//	testkit.Godot{Script: "res://tests/e2e/buyer.gd", Args: []string{s.URL}}.Run(t)
//
// Each function returns once a join would succeed. All ends with the test, and
// a failed test logs what the services did.
package stack

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

// shortDrain keeps a match from holding up the end of a test. A later --drain-timeout wins.
const shortDrain = "--drain-timeout=100ms"

// Options shape a stack. The zero value is a plain one.
type Options struct {
	// Game runs in each room of a service in this process. A process has its binary's game.
	Game func(*gameserver.Room)
	// Binary replaces the stock tickhall for processes.
	Binary string
	// Levels is a folder of level files.
	Levels string
	// Link is fibre, wifi or mobile. Only serve has one.
	Link string
	// Database is by default a new SQLite for serve, and a new Postgres for Split.
	Database testkit.Database
	// RateLimits leaves the limits by address on.
	RateLimits bool
	// Flags go to serve.
	Flags []string
	// AuthFlags, GameFlags and GatewayFlags go to that command, or to serve.
	AuthFlags, GameFlags, GatewayFlags []string
}

// Stack is a running set of services.
type Stack struct {
	// URL is the gateway's, as the add-on takes it. HTTP is the same for POSTs.
	URL, HTTP string
	// HostKey admits a dedicated host.
	HostKey string
	// DatabaseFlags point commands such as accounts at the stack's database.
	DatabaseFlags []string
	// Under serve, these are all one Service.
	Gateway, Auth, Game *Service

	tb                  testing.TB
	options             Options
	gatewayKey, gameKey string
	services            []*Service
}

// Serve runs `tickhall serve` in this process, with options.Game.
func Serve(tb testing.TB, options Options) *Stack {
	tb.Helper()
	return newStack(tb, options).serve(true)
}

// ServeProcess runs `tickhall serve` as a process, which can be killed.
func ServeProcess(tb testing.TB, options Options) *Stack {
	tb.Helper()
	return newStack(tb, options).serve(false)
}

// Split runs the three services as three processes on Postgres. With
// options.Game, they run in this process, still each on its own port.
func Split(tb testing.TB, options Options) *Stack {
	tb.Helper()
	if options.Database == (testkit.Database{}) {
		options.Database.URL = testkit.Postgres(tb)
	}
	s := newStack(tb, options)
	s.Command("migrate", "up")
	s.Auth = s.AddAuthserver()
	s.Game = s.AddGameServer()
	s.useGateway(s.AddGateway())
	return s
}

func newStack(tb testing.TB, options Options) *Stack {
	key := func() string { return rand.Text() + rand.Text() }
	s := &Stack{tb: tb, options: options, HostKey: key(), gatewayKey: key(), gameKey: key()}
	s.DatabaseFlags = append(optional("--database-url", options.Database.URL), "--data", cmp.Or(options.Database.Dir, tb.TempDir()))
	return s
}

func (s *Stack) serve(inProcess bool) *Stack {
	s.tb.Helper()
	o := s.options
	service := s.start(inProcess, []string{"serve", "--host-key", s.HostKey, shortDrain}, s.DatabaseFlags, s.limitFlags(),
		optional("--levels", o.Levels), optional("--link", o.Link), o.AuthFlags, o.GameFlags, o.GatewayFlags, o.Flags)
	s.Auth, s.Game = service, service
	s.useGateway(service)
	return s
}

func (s *Stack) useGateway(gateway *Service) {
	s.Gateway, s.URL = gateway, gateway.URL
	s.HTTP = "http" + strings.TrimPrefix(s.URL, "ws")
}

// AddAuthserver starts one more authserver for a Split stack.
func (s *Stack) AddAuthserver(flags ...string) *Service {
	s.tb.Helper()
	return s.start(s.options.Game != nil,
		[]string{"authserver", "--gateway-key", s.gatewayKey, "--gameserver-key", s.gameKey, "--host-key", s.HostKey},
		s.DatabaseFlags, s.options.AuthFlags, flags)
}

// AddGameServer starts one more game server for a Split stack. It uses Auth,
// unless flags hold an --authserver, such as a proxy's.
func (s *Stack) AddGameServer(flags ...string) *Service {
	s.tb.Helper()
	return s.start(s.options.Game != nil, []string{"gameserver", "--gameserver-key", s.gameKey, shortDrain},
		optional("--levels", s.options.Levels), s.withAuthserver(slices.Concat(s.options.GameFlags, flags)))
}

// AddGateway starts one more gateway for a Split stack. It uses Auth, unless flags hold an --authserver.
func (s *Stack) AddGateway(flags ...string) *Service {
	s.tb.Helper()
	return s.start(s.options.Game != nil, []string{"gateway", "--gateway-key", s.gatewayKey},
		s.limitFlags(), s.withAuthserver(slices.Concat(s.options.GatewayFlags, flags)))
}

// Log returns all that every service has logged, at the debug level.
func (s *Stack) Log() string {
	var all strings.Builder
	for _, service := range s.services {
		all.WriteString(service.Log())
	}
	return all.String()
}

func (s *Stack) withAuthserver(flags []string) []string {
	if slices.Contains(flags, "--authserver") {
		return flags
	}
	return append(flags, "--authserver", s.Auth.URL)
}

func (s *Stack) limitFlags() []string {
	if s.options.RateLimits {
		return nil
	}
	return []string{"--no-rate-limits"}
}

func optional(flag, value string) []string {
	if value == "" {
		return nil
	}
	return []string{flag, value}
}
