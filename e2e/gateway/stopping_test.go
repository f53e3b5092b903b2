package gateway_test

import (
	"testing"

	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
	"github.com/tickhall/tickhall/internal/wire"
)

func TestAMatchOutlastsOneSignalButNotTwo(t *testing.T) {
	t.Parallel()
	s := stack.ServeProcess(t, stack.Options{Flags: []string{"--drain-timeout", "1h"}})
	door := client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
	host, err := door.Join(t.Context(), service.JoinRequest{Level: service.RelayLevel, Create: true}, client.Options{})
	must(t, err)
	defer host.Close()
	s.Game.BeginStop()
	must(t, host.ReceiveNote(t.Context(), wire.NoticeNote, nil))
	must(t, host.Resume(t.Context()))
	s.Game.BeginStop()
	if err := host.Wait(t.Context()); !fault.ShuttingDown.Is(err) {
		t.Errorf("the host was told %v", err)
	}
	s.Game.Wait()
}

func TestAPlayerResumesOverAnOutageAndARestartOfTheGateway(t *testing.T) {
	t.Parallel()
	s := stack.Split(t, stack.Options{GameFlags: []string{"--grace", "1h"}})
	player := join(t, s.URL, s.Guest().AccessToken)
	entity := player.Welcome().Entity
	s.Auth.Stop()
	if err := s.Call("guest", "", nil, nil); !fault.Unavailable.Is(err) {
		t.Errorf("with no authserver, a login gave %v", err)
	}
	must(t, player.Resume(t.Context()))
	s.Auth.Start()
	s.Gateway.Restart()
	must(t, player.Resume(t.Context()))
	if resumed := player.Welcome().Entity; resumed != entity {
		t.Errorf("the entity %d came back as %d", entity, resumed)
	}
}
