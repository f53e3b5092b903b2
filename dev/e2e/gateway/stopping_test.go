package gateway_test

import (
	"os"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// TestMain lets the test binary stand as the server of a game whose rooms are matches.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		cli.Main(func(room *gameserver.Room) { room.SetMatch(true) })
		return
	}
	m.Run()
}

func TestAMatchOutlastsOneSignalButNotTwo(t *testing.T) {
	t.Parallel()
	s := stack.ServeProcess(t, stack.Options{Binary: os.Args[0], Flags: []string{"--drain-timeout", "1h"}})
	player := join(t, s.URL, s.Guest().AccessToken)
	s.Game.BeginStop()
	testkit.Must(t, player.ReceiveNote(t.Context(), wire.NoticeNote, nil))
	testkit.Must(t, player.Resume(t.Context()))
	s.Game.BeginStop()
	if err := player.Wait(t.Context()); !fault.ShuttingDown.Is(err) {
		t.Errorf("the player was told %v", err)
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
	testkit.Must(t, player.Resume(t.Context()))
	s.Auth.Start()
	s.Gateway.Restart()
	testkit.Must(t, player.Resume(t.Context()))
	if resumed := player.Welcome().Entity; resumed != entity {
		t.Errorf("the entity %d came back as %d", entity, resumed)
	}
}
