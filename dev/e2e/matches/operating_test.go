package matches_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// arenaWith returns a folder with one level, whose TickhallMatch has these values.
func arenaWith(t *testing.T, values string) string {
	return filepath.Dir(testkit.WriteFile(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported",
		"nodes": [{"id": "Match", "classes": ["TickhallMatch"], "position": [0, 0], "values": `+values+`}]}`, t.TempDir(), "arena.level.json"))
}

func TestAQueueOutlivesTheAuthserverThatTookItsSearches(t *testing.T) {
	t.Parallel()
	s := stack.Split(t, stack.Options{Levels: arenaWith(t, `{"teams": 3, "short_after": 2.0}`)})
	doomed := s.AddAuthserver()
	url := s.AddGateway("--authserver", doomed.URL).URL
	rivals := []*rival{queue(t, url), queue(t, url)}
	for _, r := range rivals {
		r.door.URL = s.URL
		r.listen()
	}
	doomed.Kill()
	if first, second := rivals[0].enter().Welcome().Room, rivals[1].enter().Welcome().Room; first != second {
		t.Fatalf("they are in the rooms %s and %s", first, second)
	}
}

func TestARestartedGameShowsItsWaitingSearchAndEntersNoOldMatch(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Levels: arenaWith(t, `{}`)})
	queueAs := func(name string) *rival {
		return (&rival{t: t, door: &client.Gateway{URL: s.URL, Token: s.Register(name).AccessToken}}).listen().find()
	}
	queue(t, s.URL)
	queueAs("matched").found()
	waiting := queueAs("waiting")
	game := testkit.Godot{Script: "res://tests/matches/restarted.gd", Args: []string{s.URL, stack.Password}}.Start(t)
	var got struct {
		Searching []bool
		Endings   []string
	}
	if game.Await("done", &got); fmt.Sprint(got) != "{[false true] [cancelled]}" || waiting.found().Code != "cancelled" {
		t.Fatalf("the game has %+v", got)
	}
}

func TestMatchmakingCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Levels: arenaWith(t, `{}`), AuthFlags: []string{"--no-matchmaking"}})
	if err := s.Call("find_match", s.Guest().AccessToken, service.FindMatchArgs{ID: "a", Level: "arena"}, nil); !fault.TurnedOff.Is(err) {
		t.Fatalf("got %v", err)
	}
}

func TestNoClientCanSetItsRating(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Levels: arenaWith(t, `{}`)})
	cheat := queue(t, s.URL)
	for operation, arguments := range map[string]any{
		"find_match": map[string]any{"id": "a", "level": "arena", "rating": 9000},
		"rating":     map[string]any{"name": "arena", "value": 9000, "set": true},
	} {
		if err := cheat.door.Call(t.Context(), operation, arguments, nil); !fault.BadRequest.Is(err) {
			t.Errorf("%s with a rating gave %v", operation, err)
		}
	}
	queue(t, s.URL).enter()
	cheat.enter()
	for _, message := range []string{"set_rating", "update_ratings"} {
		if err := cheat.Request(patiently(t), message, []int{1, 0, 0}, nil); !fault.UnknownMessage.Is(err) {
			t.Errorf("%s gave %v", message, err)
		}
	}
	var rating service.Rating
	if testkit.Must(t, cheat.door.Call(t.Context(), "rating", service.RatingArgs{Name: "arena"}, &rating)); rating != service.FirstRating() {
		t.Errorf("the rating is %+v", rating)
	}
}
