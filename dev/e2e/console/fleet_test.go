package console_test

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAnyAuthserverShowsEveryGameServer(t *testing.T) {
	s := open(t, stack.Split, stack.Options{})
	s.AddGameServer()
	token := s.login()
	// No game server talks to this authserver.
	s.console = s.AddAuthserver().AdminURL
	servers, players := map[string]bool{}, map[int64]player{}
	for range 2 {
		guest := s.Guest()
		joined := s.join(guest, service.JoinRequest{Level: "keep", Create: true})
		who := map[string]any{"account": guest.Account.ID}
		var at struct{ Server, Room string }
		s.must(json.Unmarshal([]byte(s.want(http.StatusOK, "account", token, who)), &at))
		servers[at.Server] = true
		var view struct {
			LiveMap   service.LiveMap `json:"live_map"`
			Outline   *service.Outline
			OutlineID string `json:"outline_id"`
		}
		look := func() bool {
			_, body := s.call("room", token, map[string]string{"server": at.Server, "room": at.Room, "outline_id": view.OutlineID})
			s.must(json.Unmarshal([]byte(body), &view))
			return len(view.LiveMap.Markers) == 1 && len(view.LiveMap.Ticks) > 0 && view.Outline != nil
		}
		testkit.Eventually(t, "the room's player, ticks and walls", look)
		if view.LiveMap.Markers[0].Name != guest.Account.Name || len(view.Outline.Walls) == 0 {
			t.Errorf("the room of %s is shown as %+v", guest.Account.Name, view)
		}
		if look(); view.Outline != nil {
			t.Error("the walls were sent again")
		}
		players[guest.Account.ID] = joined
	}
	for id, joined := range players {
		s.want(http.StatusOK, "kick", token, map[string]any{"account": id, "text": "bye"})
		s.wantRefusal(fault.Kicked, "bye", joined.Wait(s.patience()))
	}
	if len(servers) != 2 {
		t.Errorf("the rooms were on %v, want two servers", servers)
	}
	for _, url := range []string{s.Auth.URL, s.Game.AdminURL, s.Gateway.AdminURL} {
		if status, _ := s.Get(url + "/main.js"); status == http.StatusOK {
			t.Errorf("%s serves the console", url)
		}
	}
}

func TestEveryMetricIsDocumented(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	s.join(s.Guest(), theKeep).say("hello")
	page, err := os.ReadFile(testkit.Root("docs", "operate", "monitoring.md"))
	s.must(err)
	_, metrics := s.Get(s.console + "/metrics")
	found := regexp.MustCompile(`# TYPE (tickhall_\w+)`).FindAllStringSubmatch(metrics, -1)
	if len(found) == 0 {
		t.Fatalf("no metrics in %q", metrics)
	}
	for _, name := range found {
		if !strings.Contains(string(page), "`"+name[1]) {
			t.Errorf("docs/operate/monitoring.md lacks %s", name[1])
		}
	}
}
