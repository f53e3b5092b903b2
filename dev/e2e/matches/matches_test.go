// Package matches_test plays matchmaking against whole stacks, with real Godot.
package matches_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "a folder for screenshots of the lobby")

// rival is an opponent with no Godot.
type rival struct {
	*client.Player
	t      *testing.T
	door   *client.Gateway
	pushes *client.Listener
}

func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	t.Cleanup(cancel)
	return ctx
}

func online(t *testing.T, url string) *rival {
	t.Helper()
	r := &rival{t: t, door: &client.Gateway{URL: url}}
	_, err := r.door.Guest(t.Context())
	testkit.Must(t, err)
	return r.listen()
}

func (r *rival) listen() *rival {
	r.t.Helper()
	var err error
	r.pushes, err = r.door.Listen(patiently(r.t))
	testkit.Must(r.t, err)
	r.t.Cleanup(r.pushes.Close)
	return r
}

func (r *rival) find() *rival {
	r.t.Helper()
	args := service.FindMatchArgs{ID: rand.Text(), Level: "arena", Properties: json.RawMessage(`{"mode": "ranked"}`)}
	testkit.Must(r.t, r.door.Call(r.t.Context(), "find_match", args, nil))
	return r
}

func queue(t *testing.T, url string) *rival {
	t.Helper()
	return online(t, url).find()
}

func (r *rival) found() service.Search {
	r.t.Helper()
	for {
		var search service.Search
		if testkit.Must(r.t, r.door.Call(r.t.Context(), "search", nil, &search)); !search.IsWaiting {
			return search
		}
		_, err := r.pushes.Next(patiently(r.t), service.PushSearch)
		testkit.Must(r.t, err)
	}
}

func (r *rival) enter() *rival {
	r.t.Helper()
	var err error
	r.Player, err = r.door.Join(patiently(r.t), service.JoinRequest{Room: r.found().Room}, client.Options{})
	testkit.Must(r.t, err)
	r.t.Cleanup(r.Close)
	testkit.Must(r.t, r.Request(patiently(r.t), wire.ReadyNote, nil, nil))
	return r
}

func TestFriendsFormAPartyQueuePlayAndAreStillAParty(t *testing.T) {
	game, levels := testkit.Root("godot-client"), t.TempDir()
	job, err := json.Marshal(map[string]any{"scenes": []string{"res://tests/matches/arena.tscn"}, "folder": levels})
	testkit.Must(t, err)
	testkit.Godot{Script: "res://addons/tickhall/export/command.gd", Args: []string{testkit.WriteFile(t, string(job), t.TempDir(), "job.json")}}.Run(t)
	options := stack.Options{Levels: levels, GameFlags: []string{"--game", game, "--godot", testkit.GodotPath(t)}}

	t.Run("serve", func(t *testing.T) {
		s := stack.Serve(t, options)
		play(t, s, s.URL, [2]string{"lobby", "lobby"})
	})
	for name, database := range map[string]func(testing.TB) string{"split": testkit.Postgres, "pooled": stack.PooledPostgres} {
		t.Run(name, func(t *testing.T) {
			options := options
			options.Database.URL, options.Levels = database(t), withLevel(t, levels, "camp")
			s := stack.Split(t, options)
			auth := s.AddAuthserver()
			second := s.AddGameServer("--authserver", auth.URL, "--levels", withLevel(t, levels, "inn"))
			testkit.Eventually(t, "the second game server's heartbeat", func() bool {
				return s.Call("join", s.Guest().AccessToken, service.JoinRequest{Level: "inn"}, nil) == nil
			})
			if strings.Contains(second.Log(), `"camp"`) || strings.Contains(s.Game.Log(), `"inn"`) {
				t.Fatal("one game server has both of the levels in which the friends begin")
			}
			play(t, s, s.AddGateway("--authserver", auth.URL).URL, [2]string{"camp", "inn"})
		})
	}
}

// withLevel returns a copy of a folder of levels, with an empty level added.
func withLevel(t *testing.T, levels, name string) string {
	folder := t.TempDir()
	testkit.Must(t, os.CopyFS(folder, os.DirFS(levels)))
	testkit.WriteFile(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported"}`, folder, name+".level.json")
	return folder
}

// play has the two friends begin in the levels that homes names.
func play(t *testing.T, s *stack.Stack, otherURL string, homes [2]string) {
	var friends [2]*testkit.Process
	var names [2]string
	for i, args := range [][]string{{s.URL, "leader", "-", homes[0]}, {otherURL, "member", "-", homes[1]}} {
		if *pictures != "" && i == 0 {
			args[2] = filepath.Join(*pictures, filepath.Base(t.Name()))
			testkit.Must(t, os.MkdirAll(args[2], 0o755))
		}
		friends[i] = testkit.Godot{Script: "res://tests/matches/player.gd", Args: args, Window: args[2] != "-", Flags: []string{"--max-fps", "30"}}.Start(t)
		var here struct{ Name string }
		friends[i].Await("here", &here)
		names[i] = here.Name
	}
	friends[0].Send(names[1])
	friends[1].Send(names[0])
	expect := func(event string, want [2]string, value func() any) {
		t.Helper()
		for i, friend := range friends {
			got := value()
			if friend.Await(event, got); fmt.Sprint(got) != "&"+want[i] {
				t.Fatalf("%s of friend %d is %+v, want %s", event, i, got, want[i])
			}
		}
	}
	goOn := func() {
		friends[0].Send("")
		friends[1].Send("")
	}
	expect("searching", [2]string{"{no_queue}", "{not_leader}"}, func() any { return &struct{ Refusal string }{} })

	quitter, slow := queue(t, s.URL), queue(t, otherURL)
	room := quitter.enter().Welcome().Room
	var matched struct {
		Endings []string
		Team    int
		Teams   [][]wire.TeamMember
		Room    string
	}
	for _, friend := range friends {
		friend.Await("matched", &matched)
		own := matched.Teams[matched.Team-1]
		if matched.Room != room || !slices.Equal(matched.Endings, []string{"cancelled", ""}) || len(own) != 2 ||
			!slices.Contains(names[:], own[0].Name) || !slices.Contains(names[:], own[1].Name) {
			t.Fatalf("a friend has %+v, want the room %s with %v on one team", matched, room, names)
		}
	}
	if err := s.Call("join", s.Guest().AccessToken, service.JoinRequest{Room: room}, nil); !fault.RoomLocked.Is(err) {
		t.Errorf("a stranger's join gave %v", err)
	}
	goOn()
	expect("ready", [2]string{"{}", "{}"}, func() any { return &struct{}{} })
	testkit.Must(t, quitter.Leave(patiently(t)))
	if got := queue(t, otherURL).enter().Welcome().Room; got != room {
		t.Fatalf("the replacement is in the room %s, want %s", got, room)
	}
	slow.enter()

	for i, friend := range friends {
		var played struct {
			LobbyShows bool `json:"lobby_shows"`
			Property   int
			Stumble    string
			Rating     float64
			Won        struct {
				Rating float64
				Mode   string
			}
		}
		friend.Await("played", &played)
		if played.LobbyShows || played.Property != matched.Team || math.Abs(played.Rating-1617.86) > 0.01 ||
			i == 0 && (played.Stumble != "script_error" || math.Abs(played.Won.Rating-played.Rating) > 0.01 || played.Won.Mode != "ranked") {
			t.Errorf("friend %d played %+v", i, played)
		}
	}
	goOn()
	var back [2]struct {
		Members, Team int
		Room          string
	}
	friends[0].Await("back", &back[0])
	if friends[1].Await("back", &back[1]); back[0] != back[1] || back[0].Members != 2 || back[0].Team != 0 {
		t.Errorf("after the match, the friends have %+v", back)
	}
	for _, friend := range friends {
		friend.Send("")
		if code := friend.Wait(); code != 0 {
			t.Errorf("a game exited with %d", code)
		}
	}
}
