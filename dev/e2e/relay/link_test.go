package relay_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A delayed socket can never show a latency under the link's least, however idle the machine is.
func TestTheLinkDelaysPlayersAndNotADedicatedHost(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Link: "mobile"})
	gateway := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	host := dedicatedHost(t, s, "cave")
	player, err := gateway.Join(patience(t), service.JoinRequest{Level: "lobby"}, client.Options{})
	testkit.Must(t, err)
	defer player.Close()

	least := lag.Mobile.Base - time.Millisecond
	testkit.Eventually(t, "the host to be nearer than any player can be", func() bool { return host.Latency() > 0 && host.Latency() < least })
	if testkit.Must(t, player.AwaitClock(patience(t), 2)); player.Latency() < least {
		t.Errorf("a player's latency is %v", player.Latency())
	}
}
