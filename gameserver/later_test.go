package gameserver_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestAHandlerAnswersAfterSlowWork(t *testing.T) {
	room := gametest.New(t, func(room *gameserver.Room) {
		gameserver.HandleLater(room, "shout", func(_ *gameserver.Player, text string, reply func(string, error)) {
			gameserver.Go(room, func(context.Context) (string, error) {
				if text == "" {
					return "", gameserver.Fail("silent", "say something")
				}
				return strings.ToUpper(text), nil
			}, reply)
		})
	})
	ada := room.Join("ada")
	for value, want := range map[any]string{"": "silent", 7: "bad_request"} {
		_, err := gametest.Request[string](ada, "shout", value)
		if refusal, ok := errors.AsType[*gameserver.Error](err); !ok || refusal.Code != want {
			t.Errorf("%v got %v, want %s", value, err, want)
		}
	}
	if reply, err := gametest.Request[string](ada, "shout", "hi"); reply != "HI" || err != nil {
		t.Errorf("got %q, %v", reply, err)
	}
}

func TestOnePlayersLateRequestsOfOneNameRunOneAtATime(t *testing.T) {
	var (
		started []int
		replies []func(any, error)
	)
	room := gametest.New(t, func(room *gameserver.Room) {
		gameserver.HandleLater(room, "claim", func(_ *gameserver.Player, number int, reply func(any, error)) {
			started, replies = append(started, number), append(replies, reply)
		})
	})
	ada, bo := room.Join("ada"), room.Join("bo")
	for number := range 65 {
		ada.Send("claim", number)
	}
	bo.Send("claim", 100)
	_, err := gametest.Request[any](ada, "claim", 65)
	if refusal, ok := errors.AsType[*gameserver.Error](err); !ok || refusal.Code != "rate_limited" {
		t.Errorf("past the limit, a request got %v", err)
	}
	replies[0](nil, nil)
	replies[0](nil, nil)
	room.Tick(3)
	ada.Leave()
	replies[2](nil, nil)
	room.Tick(3)
	if want := []int{0, 100, 1}; !slices.Equal(started, want) {
		t.Errorf("%v were started, want %v", started, want)
	}
}
