package stack_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachStackSeatsAPlayerAndStopsGracefully(t *testing.T) {
	for name, start := range map[string]func(testing.TB, stack.Options) *stack.Stack{
		"serve": stack.Serve, "serve as a process": stack.ServeProcess, "split": stack.Split,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, stack.Options{})
			ada := client.Gateway{URL: s.URL, Token: s.Register("Ada").AccessToken}
			join := func() *client.Player {
				player, err := ada.Join(t.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
				if err != nil {
					t.Fatal(err)
				}
				t.Cleanup(player.Close)
				return player
			}
			player := join()
			s.Game.BeginStop()
			if err := player.Wait(t.Context()); !fault.ShuttingDown.Is(err) {
				t.Errorf("the player was told %v", err)
			}
			s.Game.Wait()
			s.Game.Start()
			s.Auth.Restart()
			s.Gateway.Restart()
			testkit.Eventually(t, "a seat", func() bool { return ada.Call(t.Context(), "join", nil, nil) == nil })
			join()
		})
	}
}
