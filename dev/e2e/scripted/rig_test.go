// Package scripted_test plays levels whose rules are in GDScript, with a real server, Godot and clients.
//
// All tests share the project in testdata/game. Each scene in its folder levels is exported as a
// level, so a new test needs only a scene, its scripts, and a call of serve.
package scripted_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	scratch  string
	prepared sync.Once
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tickhall-scripted"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// project returns the folders of the shared game and of its exported levels. No test may change them.
func project(tb testing.TB) (game, levels string) {
	tb.Helper()
	game, levels = filepath.Join(scratch, "game"), filepath.Join(scratch, "levels")
	prepared.Do(func() {
		testkit.Must(tb, os.CopyFS(game, os.DirFS("testdata/game")))
		testkit.Must(tb, os.CopyFS(game, godotclient.Files))
		copyPostOffice(tb, game)
		scenes, err := filepath.Glob("testdata/game/levels/*.tscn")
		testkit.Must(tb, err)
		for i, scene := range scenes {
			scenes[i] = "res://levels/" + filepath.Base(scene)
		}
		exportLevels(tb, game, levels, scenes)
	})
	return game, levels
}

func exportLevels(tb testing.TB, game, levels string, scenes []string) {
	tb.Helper()
	job, err := json.Marshal(map[string]any{"scenes": scenes, "folder": levels})
	testkit.Must(tb, err)
	path := testkit.WriteFile(tb, string(job), tb.TempDir(), "job.json")
	testkit.Godot{Project: game, Script: "res://addons/tickhall/export/command.gd", Args: []string{path}}.Run(tb)
}

// world is a server of the shared game.
type world struct {
	*stack.Stack
	tb testing.TB
}

// serve starts a server in this process. With no Game it has the stock rules.
func serve(tb testing.TB, options stack.Options) world {
	tb.Helper()
	var game string
	game, options.Levels = project(tb)
	if options.Game == nil {
		options.Game = func(room *gameserver.Room) { rules.Standard(room) }
	}
	options.GameFlags = append(options.GameFlags, "--game", game, "--godot", testkit.GodotPath(tb))
	return world{stack.Serve(tb, options), tb}
}

// awaitLog waits for a line of the server's log that holds every part.
func (w world) awaitLog(parts ...string) {
	w.tb.Helper()
	testkit.Eventually(w.tb, fmt.Sprintf("a line of the log with %q", parts), func() bool { return w.logged(parts...) > 0 })
}

// logged counts the lines of the server's log that hold every part.
func (w world) logged(parts ...string) (count int) {
lines:
	for line := range strings.Lines(w.Log()) {
		for _, part := range parts {
			if !strings.Contains(line, part) {
				continue lines
			}
		}
		count++
	}
	return count
}

// guest is an account, and its stay in the room that it last joined.
type guest struct {
	*client.Player
	gateway *client.Gateway
	tb      testing.TB
}

func (w world) guest() *guest {
	return &guest{gateway: &client.Gateway{URL: w.URL, Token: w.Guest().AccessToken}, tb: w.tb}
}

// join brings a new guest into a level.
func (w world) join(level string) *guest {
	w.tb.Helper()
	g := w.guest()
	testkit.Must(w.tb, g.enter(levelNamed(level)))
	return g
}

func (g *guest) patience() context.Context {
	ctx, cancel := context.WithTimeout(g.tb.Context(), testkit.Patience)
	g.tb.Cleanup(cancel)
	return ctx
}

func (g *guest) enter(request service.JoinRequest) error {
	return g.take(g.gateway.Join(g.patience(), request, client.Options{}))
}

func (g *guest) take(player *client.Player, err error) error {
	if err == nil {
		g.Player = player
		g.tb.Cleanup(player.Close)
	}
	return err
}

// rejoin leaves, and comes back to a level with the stored save.
func (g *guest) rejoin(level string) {
	g.tb.Helper()
	testkit.Must(g.tb, g.Leave(g.patience()))
	testkit.Must(g.tb, g.enter(levelNamed(level)))
}

func (g *guest) name() string { return g.Welcome().Name }

// request returns the reply to a request that must succeed.
func request[T any](g *guest, name string, value any) (reply T) {
	g.tb.Helper()
	if err := g.Request(g.patience(), name, value, &reply); err != nil {
		g.tb.Fatalf("%s %v: %v", name, value, err)
	}
	return reply
}

func (g *guest) wantReply(name string, value, want any) {
	g.tb.Helper()
	reply := reflect.New(cmp.Or(reflect.TypeOf(want), reflect.TypeFor[any]()))
	if err := g.Request(g.patience(), name, value, reply.Interface()); err != nil || !reflect.DeepEqual(reply.Elem().Interface(), want) {
		g.tb.Errorf("%s %v gave %+v and %v, want %+v", name, value, reply.Elem(), err, want)
	}
}

// wantRefusal checks a request's code, and parts of its message.
func (g *guest) wantRefusal(name string, value any, code string, parts ...string) {
	g.tb.Helper()
	wantFault(g.tb, g.Request(g.patience(), name, value, nil), code, parts...)
}

func wantFault(tb testing.TB, err error, code string, parts ...string) {
	tb.Helper()
	if err == nil || fault.From(err).Code != code {
		tb.Errorf("got %v, want %s", err, code)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			tb.Errorf("%q lacks %q", err, part)
		}
	}
}

// note waits for the oldest message of a name.
func note[T any](g *guest, name string) (value T) {
	g.tb.Helper()
	testkit.Must(g.tb, g.ReceiveNote(g.patience(), name, &value))
	return value
}

// awaitProperty waits until the guest has an entity's property with a value, or with nil has none.
func (g *guest) awaitProperty(entity int64, name string, want any) {
	g.tb.Helper()
	var got any
	err := g.Await(g.patience(), func(mirror *wire.Mirror) bool {
		seen := mirror.Find(entity)
		if got = nil; seen != nil && seen.Properties[name] != nil {
			_ = variant.Unmarshal(seen.Properties[name], &got)
		}
		return seen != nil && reflect.DeepEqual(got, want)
	})
	if err != nil {
		g.tb.Fatalf("the property %s is %v, want %v: %v", name, got, want, err)
	}
}

func levelNamed(level string) service.JoinRequest { return service.JoinRequest{Level: level} }
