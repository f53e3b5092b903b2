package gateway_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Such a server answers a request for a trunk as one of 0.1.0 does.
func TestAGameServerWithAPublicURLTakesNoTrunkAndIsStillProxied(t *testing.T) {
	t.Parallel()
	address := testkit.ReserveAddress(t)
	s := stack.Split(t, stack.Options{GameFlags: []string{"--server-id", "open", "--listen", address, "--public-url", "ws://" + address}})
	if status, _ := s.Get("http://" + address + "/trunk"); status != http.StatusNotFound {
		t.Errorf("/trunk answers strangers with %d", status)
	}
	gateway := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	ticket, err := gateway.Ticket(t.Context(), service.JoinRequest{Level: "lobby"})
	testkit.Must(t, err)
	player, err := client.Dial(t.Context(), s.URL+"/play/open", ticket.Ticket, client.Options{})
	testkit.Must(t, err)
	defer player.Close()
	_, metrics := s.Get(s.Gateway.AdminURL + "/metrics")
	for _, line := range []string{"tickhall_gateway_relays 1\n", "tickhall_gateway_trunks 0\n"} {
		if !strings.Contains(metrics, line) {
			t.Errorf("the gateway's metrics lack %q", line)
		}
	}
}
