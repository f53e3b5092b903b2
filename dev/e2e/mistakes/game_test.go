package mistakes_test

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The mistakes share one game, since its first opening takes longer than all of them.
func TestANewGameIsSilentUntilAMistakeIsMade(t *testing.T) {
	t.Parallel()
	game := newGame(t, "top_down")
	openAndPlay(t, game)
	server := stack.ServeProcess(t, stack.Options{Levels: game.path("levels")})
	nobody := testkit.ReserveAddress(t)
	level := testkit.ReadFile(t, game.path("levels", "world.level.json"))
	serving := func(t *testing.T, level string) string {
		t.Helper()
		folder := t.TempDir()
		testkit.WriteFile(t, level, folder, "world.level.json")
		return stack.ServeProcess(t, stack.Options{Levels: folder, GameFlags: []string{"--game", string(game)}}).URL
	}

	t.Run("closing early is no mistake", func(t *testing.T) {
		for _, moment := range []string{"logging_in", "fetching_walls", "dialling", "awaiting", "the_scene_loads"} {
			t.Run(moment, func(t *testing.T) { wantNothing(t, game.play(t, "closing_while_"+moment, server.URL, "world")) })
		}
	})
	t.Run("a join may free the scene that awaits it", func(t *testing.T) {
		wantNothing(t, game.play(t, "joining_from_a_menu", server.URL, "world"))
	})
	t.Run("the server is not running", func(t *testing.T) {
		for _, way := range []string{"pressing_guest", "ignoring_results"} {
			wantOne(t, game.play(t, way, "ws://"+nobody, "world"), "No server answers", "Start Server", "tickhall serve --listen "+nobody)
		}
	})
	t.Run("the URL has http or no scheme", func(t *testing.T) {
		wantOne(t, game.play(t, "pressing_guest", server.HTTP, ""), "tickhall/url", strconv.Quote(server.URL))
		wantOne(t, game.play(t, "reading_results", server.Gateway.Address, "world"), "bad_url", strconv.Quote(server.URL))
	})
	t.Run("join comes before login", func(t *testing.T) {
		wantOne(t, game.play(t, "joining_first", server.URL, "world"), "not_logged_in", "await", "login_as_guest()")
		wantNothing(t, game.play(t, "forgetting_await", server.URL, "world"))
		wantOne(t, game.play(t, "running_the_level", server.URL, "world"), "waits for a login", "Login as Guest")
	})
	t.Run("the level is unknown", func(t *testing.T) {
		wantOne(t, game.play(t, "reading_results", server.URL, "wrold"), "unknown_level", `"wrold"`, "check the name")
		wantOne(t, game.play(t, "pressing_guest", stack.ServeProcess(t, stack.Options{}).URL, ""), `"world"`, "--levels")
	})
	// The first line holds the scene's id, and Godot warns of a copy that keeps it.
	_, scene, _ := strings.Cut(testkit.ReadFile(t, game.path("world.tscn")), "\n")
	t.Run("a copied scene joins the level of its original", func(t *testing.T) {
		testkit.WriteFile(t, "[gd_scene format=3]\n"+scene, game.path("cave.tscn"))
		wantOne(t, game.play(t, "playing_the_level", server.URL, "cave"), "res://world.tscn", `set its Level to "cave"`)
		const heir = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://world.tscn\" id=\"1\"]\n[node name=\"Night\" instance=ExtResource(\"1\")]\n"
		testkit.WriteFile(t, heir, game.path("night.tscn"))
		wantNothing(t, game.play(t, "playing_the_level", server.URL, "night"))
	})
	t.Run("the export is stale", func(t *testing.T) {
		testkit.WriteFile(t, "[gd_scene format=3]\n"+replace(t, scene, "position = Vector2(300, 200)", "position = Vector2(200, 200)"), game.path("moved.tscn"))
		stale := serving(t, replace(t, level, "res://world.tscn", "res://moved.tscn"))
		wantOne(t, game.play(t, "playing_the_level", stale, "moved"), "res://moved.tscn differs", "Export Tickhall Levels")
	})
	t.Run("a kind has no scene", func(t *testing.T) {
		const spawner = `{"id": "Nest", "classes": ["TickhallSpawner2D"], "position": [560000, 400000], "values": {"kind": "slime", "cap": 2, "body_radius": 8.0}},`
		infested := serving(t, replace(t, level, `"nodes": [`, `"nodes": [`+spawner))
		wantOne(t, game.play(t, "meeting_monsters", infested, "world"), `"slime" has no scene`, "Add it to Scenes")
	})
	t.Run("nothing changes the scene after a portal", func(t *testing.T) {
		folder := t.TempDir()
		testkit.WriteFile(t, level, folder, "world.level.json")
		testkit.WriteFile(t, `{"tickhall_level": 1, "dimensions": 2, "mode": "reported", "scene": "res://cellar.tscn", "nodes": []}`, folder, "cellar.level.json")
		flags := []string{"--game", string(game), "--godot", testkit.GodotPath(t)}
		guided := stack.Serve(t, stack.Options{Levels: folder, GameFlags: flags, Game: func(room *gameserver.Room) {
			rules.Standard(room)
			gameserver.Handle(room, "travel", func(p *gameserver.Player, to string) (any, error) { p.GoTo(to, ""); return true, nil })
		}})
		wantOne(t, game.play(t, "travelling", guided.URL, "cellar"), `"cellar"`, "still shows res://world.tscn", "tickhall/scene_mode")
	})
	t.Run("the protocols differ", func(t *testing.T) {
		for _, socket := range []string{"/", "/play/local"} {
			for version, fix := range map[int]string{wire.Version + 1: "upgrade the server", wire.OldestVersion - 1: "tickhall addon install"} {
				wantOne(t, game.play(t, "pressing_guest", stating(t, server, socket, version), ""), "speaks protocol "+strconv.Itoa(version), fix)
			}
		}
	})
	t.Run("an exported game points at this machine", func(t *testing.T) {
		pack := filepath.Join(t.TempDir(), "game.pck")
		testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "export_presets.cfg"), game.path("export_presets.cfg"))
		wantOne(t, godot(t, "--path", string(game), "--export-pack", "Linux", pack), "This export points at ws://127.0.0.1:1910", "tickhall/url.template")
		wantOne(t, godot(t, "--main-pack", pack, "--script", "res://newcomer.gd", "--", "pressing_guest", "ws://"+nobody, ""),
			"This export still points at the player's own machine", "tickhall/url.template", "export again")
	})
}

// stating returns the URL of a proxy through which one socket seems to come from an add-on of another version.
func stating(t *testing.T, server *stack.Stack, socket string, version int) string {
	t.Helper()
	target, err := url.Parse(server.HTTP)
	testkit.Must(t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if r.SetURL(target); r.In.URL.Path == socket {
			r.Out.URL.RawQuery = "protocol=" + strconv.Itoa(version)
		}
	}})
	t.Cleanup(proxy.Close)
	return "ws" + strings.TrimPrefix(proxy.URL, "http")
}
