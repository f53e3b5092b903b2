//go:build compose

package compose_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const password = "a long test password"

func TestCompose(t *testing.T) {
	p := newProject(t, testkit.Root("dev", "e2e", "compose", "testdata"))
	url := p.up(t, "--build")[0]

	// Each step goes on from the state that the one before left.
	step := func(name string, test func(t *testing.T)) {
		if !t.Run(name, test) {
			t.FailNow()
		}
	}
	step("two Godot clients register, see each other walk, and leave", func(t *testing.T) {
		lobby.Meet(t, url, "register")
	})
	step("each service is confined", func(t *testing.T) { checkConfinement(t, p) })
	step("the accounts outlive down and up", func(t *testing.T) {
		p.compose(t, "down")
		url = p.up(t)[0]
		lobby.Meet(t, url, "login")
	})
	step("a backup is restored", func(t *testing.T) { checkBackup(t, p, url) })
	step("three game servers behind two gateways and two authservers", func(t *testing.T) {
		urls := p.up(t, "--scale", "gameserver=3", "--scale", "gateway=2", "--scale", "authserver=2")
		if len(urls) != 2 {
			t.Fatalf("the gateways are %v, want two", urls)
		}
		checkRoomsSpread(t, urls, 3)
		lobby.Meet(t, urls[1], "login")
	})
	step("the console's file publishes it on loopback", func(t *testing.T) { checkConsole(t, p) })
	step("the example's dedicated host keeps a player's coin", func(t *testing.T) { checkArena(t, p) })
}

func checkConfinement(t *testing.T, p *project) {
	t.Helper()
	type confinement struct {
		Root      bool
		Published int
		Secrets   string
	}
	got, logs := map[string]confinement{}, p.compose(t, "logs")
	for _, c := range p.running(t) {
		inside := func(command ...string) string {
			return p.run(t, append([]string{"docker", "exec", c.ID}, command...)...)
		}
		found := confinement{Root: inside("stat", "-c", "%u", "/proc/1") == "0"}
		for _, bindings := range c.NetworkSettings.Ports {
			found.Published += len(bindings)
		}
		names := strings.Fields(inside("ls", "-A", "/secrets"))
		for _, name := range names {
			if secret := inside("cat", "/secrets/"+name); len(secret) < 32 || strings.Contains(logs, secret) {
				t.Errorf("%s is short, or in a log", name)
			}
		}
		found.Secrets = strings.Join(names, " ")
		got[c.service()] = found
	}
	want := map[string]confinement{
		"postgres":   {Secrets: "database-password"},
		"authserver": {Secrets: "database-password database-url gameserver-key gateway-key host-key"},
		"gameserver": {Secrets: "gameserver-key"},
		"gateway":    {Secrets: "gateway-key", Published: 1},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func checkBackup(t *testing.T, p *project, url string) {
	t.Helper()
	backup, restore := testkit.Root("deploy", "backup"), testkit.Root("deploy", "restore")
	file := filepath.Join(t.TempDir(), "tickhall.dump")
	p.run(t, backup, file)
	if _, err := p.try(backup, file); err == nil {
		t.Error("a backup was overwritten")
	}
	gateway := client.Gateway{URL: url}
	if _, err := gateway.Register(t.Context(), "latecomer", password); err != nil {
		t.Fatal(err)
	}

	whole, _ := os.ReadFile(file)
	if err := os.WriteFile(file+".half", whole[:len(whole)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := p.try(restore, file+".half"); err == nil || !strings.Contains(err.Error(), "not a whole backup") {
		t.Errorf("restoring half a backup gave %v", err)
	}
	if _, err := gateway.Login(t.Context(), "latecomer", password); err != nil {
		t.Errorf("a refused restore lost an account: %v", err)
	}

	p.run(t, restore, file)
	gateway.URL = p.awaitGateways(t)[0]
	if _, err := gateway.Login(t.Context(), "latecomer", password); !fault.WrongLogin.Is(err) {
		t.Errorf("an account newer than the backup gave %v", err)
	}

	// As on a new machine, where the secrets are new too.
	p.compose(t, "down", "--volumes")
	p.up(t)
	p.run(t, restore, file)
	url = p.awaitGateways(t)[0]
	lobby.Meet(t, url, "login")
}

// checkRoomsSpread plays in new rooms of the mounted level until every game server has had one.
func checkRoomsSpread(t *testing.T, urls []string, servers int) {
	t.Helper()
	used := map[string]bool{}
	for i := 0; len(used) < servers; i++ {
		if i == 4*servers {
			t.Fatalf("%d rooms went to only %d of %d game servers", i, len(used), servers)
		}
		gateway := client.Gateway{URL: urls[i%len(urls)]}
		if _, err := gateway.Guest(t.Context()); err != nil {
			t.Fatal(err)
		}
		player, err := gateway.Join(t.Context(), service.JoinRequest{Level: "yard", Create: true}, client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(player.Close)
		used[player.Welcome().Server] = true
	}
}
