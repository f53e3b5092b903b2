package scripted_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

var boardPictures = flag.String("board-pictures", "", "a folder for pictures of the leaderboard scene")

func TestLeaderboardsFromRulesToTheReadyScene(t *testing.T) {
	t.Parallel()
	// A board is declared in every room of its server, so these levels are kept from the other tests.
	game, _ := project(t)
	levels, data := t.TempDir(), t.TempDir()
	exportLevels(t, game, levels, []string{"res://contest/podium.tscn", "res://contest/track.tscn"})
	w := world{stack.Serve(t, stack.Options{
		Game: func(room *gameserver.Room) { rules.Standard(room) }, Levels: levels, Database: testkit.Database{Dir: data},
		GameFlags: []string{"--game", game, "--godot", testkit.GodotPath(t)},
	}), t}
	var racers []*guest
	for i, name := range []string{"ada", "bruno", "cleo", "dana", "emil", "flo", "gus"} {
		racer := &guest{gateway: &client.Gateway{URL: w.URL, Token: w.Register(name).AccessToken}, tb: t}
		testkit.Must(t, racer.enter(levelNamed("track")))
		score := []int64{1<<53 + 1, 4200, 4200, 3150, 980, 75, 12}[i]
		racer.wantReply("score", score, []int64{int64(i + 1), score})
		racers = append(racers, racer)
	}
	ada, bruno := racers[0], racers[1]
	bruno.wantRefusal("stumble", nil, "script_error")
	bruno.wantReply("score", 1, []int64{2, 4200})
	bruno.wantReply("read", []string{"bruno"}, []any{int64(20), int64(7), "bad_request"})
	var export json.RawMessage
	testkit.Must(t, w.Call("export_account", ada.gateway.Token, nil, &export))
	if !strings.Contains(string(export), `"score":"9007199254740993"`) {
		t.Errorf("the export lacks the score: %s", export)
	}

	fan := testkit.Godot{Project: game, Script: "res://contest/fan.gd", Args: []string{w.URL}}
	if *boardPictures != "" {
		fan.Window, fan.Args = true, append(fan.Args, testkit.Root("cli/internal/scaffold/templates/starter/theme.tres"), *boardPictures)
	}
	var seen map[string]string
	fan.Run(t).Await("seen", &seen)
	for what, want := range map[string]string{
		"logged_out": "not_logged_in", "top": "1.ada=9007199254740993 2.bruno=4200", "around": "7.gus=12 8.me=-9223372036854775808",
		"named": "2.bruno=4200 4.dana=3150", "period": `[8, "season", 86400000, 21600, true]`, "earlier": "No scores yet.",
	} {
		if seen[what] != want {
			t.Errorf("%s is %q, want %q", what, seen[what], want)
		}
	}

	const endNow = `UPDATE board_periods SET starts_at = 1, ends_at = 2, due_at = 1 WHERE board = 'cup'`
	stack.Exec(t, data, endNow)
	stumbling := service.JoinRequest{Level: "podium", Create: true}
	stumbling.Settings = json.RawMessage(`{"stumble": true}`)
	testkit.Must(t, w.guest().enter(stumbling))
	w.awaitLog("period was not handled", "cup")
	stack.Exec(t, data, endNow)
	testkit.Must(t, bruno.Leave(bruno.patience()))
	testkit.Must(t, bruno.enter(service.JoinRequest{Level: "podium", Create: true}))
	if prize := note[string](bruno, "prize"); prize != "cup 2" {
		t.Errorf("the prize is %q", prize)
	}
}
