package lobby_test

import (
	"context"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestATicketToARoomThatIsFinishingItsWorkStartsItAnew(t *testing.T) {
	t.Parallel()
	finish := make(chan struct{})
	defer close(finish)
	s := stack.Serve(t, stack.Options{GameFlags: []string{"--close-timeout=1h"}, Game: func(room *gameserver.Room) {
		gameserver.Listen(room, "end", func(*gameserver.Player, any) error {
			gameserver.Go(room, func(context.Context) (struct{}, error) { return <-finish, nil }, nil)
			room.Close("over")
			return nil
		})
	}})
	var tickets [2]service.Ticket
	for i := range tickets {
		var err error
		tickets[i], err = (&client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}).Ticket(t.Context(), service.JoinRequest{Level: "lobby"})
		testkit.Must(t, err)
	}
	first, err := client.Dial(t.Context(), tickets[0].URL, tickets[0].Ticket, client.Options{})
	testkit.Must(t, err)
	defer first.Close()
	testkit.Must(t, first.Request(t.Context(), "end", nil, nil))
	if err := first.Request(t.Context(), "end", nil, nil); !fault.RoomClosed.Is(err) {
		t.Errorf("a request to the closing room got %v", err)
	}
	second, err := client.Dial(t.Context(), tickets[1].URL, tickets[1].Ticket, client.Options{})
	testkit.Must(t, err)
	defer second.Close()
	if was, is := first.Welcome(), second.Welcome(); is.Room != was.Room || is.Start == was.Start {
		t.Errorf("the second player got %+v, after %+v", is, was)
	}
}
