//go:build long

package hosting_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// firstRelease is the commit of 0.1.0.
const firstRelease = "86a35c4"

// It counts a visit as it ends, so a Godot that is stopped before its server loses one.
const roomScript = `extends TickhallRoom

func _on_join(player: TickhallPlayer) -> void:
	player.set_property("visits", player.save.get("visits", 0))

func _on_leave(player: TickhallPlayer) -> void:
	player.save.visits = player.save.get("visits", 0) + 1
`

// furnishOldHome gives the reader today's Tickhall, and a game that 0.1.0 made and runs.
func furnishOldHome(t *testing.T) (home string) {
	t.Helper()
	home = t.TempDir()
	old := t.TempDir()
	run(t, testkit.Root(), "bash", "-eo", "pipefail", "-c", `git archive $0 | tar -x -C "$1"`, firstRelease, old)
	program := buildProgram(t, old, old)
	run(t, home, program, "new", "my game")
	run(t, home, "cp", program, "my game/server/hosting/")
	installTickhall(t, testkit.Root(), home)
	return home
}

func TestAnUpgradeFromTheFirstRelease(t *testing.T) {
	s := beginStory(t, furnishOldHome)
	if s == nil {
		return
	}
	s.userDir = t.TempDir()
	step(t, "0.1.0 runs the game", s.releaseOnTheFirst)
	step(t, "the same game is upgraded and rolled back", s.upgradeAndRollBack)
	step(t, "a room script with no Godot on the server brings 0.1.0 back", s.releaseWithNoGodot)
	step(t, "old and new builds play the room script", s.playTheScript)
	step(t, "a rollback names what it would lose, and keeps the rest", s.rollBackWithLosses)
	step(t, "a second upgrade gets it all back", s.upgradeAgain)
}

func (s *story) releaseOnTheFirst(t *testing.T) {
	s.edit(t, settings, "play.example.com", domain)
	s.follow(t, "Release")
	s.wantVersion(t, "0.1.0")
	s.add(t, "project.godot", s.block(t, "Export the game", "text"))
	s.first = s.export(t, "first")
	ada, _ := s.start(t, s.first, "register")
	s.ada = walkAndLeave(ada)
}

func (s *story) upgradeAndRollBack(t *testing.T) {
	wantText(t, s.follow(t, "Upgrading Tickhall"), "tickhall.service is now that of")
	s.follow(t, "The program")
	wantText(t, s.follow(t, "Release"), "before-release.db")
	s.wantVersion(t, version.Number)
	ada, joined := s.start(t, s.first, "resume")
	wantStanding(t, joined, s.ada)
	s.ada = walkAndLeave(ada)
	register(t, "newcomer")
	register(t, "leaver")
	s.server.shell(t, "tickhall accounts delete leaver")

	wantText(t, s.follow(t, "Roll back"), "Undid 00011", "Undid 00004")
	s.wantFirstRelease(t)
}

func (s *story) releaseWithNoGodot(t *testing.T) {
	testkit.WriteFile(t, roomScript, s.game, "rules", "world.gd")
	s.edit(t, "world.tscn", "[gd_scene format=3]\n", "[gd_scene format=3]\n\n"+`[ext_resource type="Script" path="res://rules/world.gd" id="room"]`)
	s.add(t, "world.tscn", `[node name="Room" type="Node" parent="."]`+"\n"+`script = ExtResource("room")`+"\n")
	s.enter(t, "tickhall levels export --out levels res://world.tscn\n")
	s.follow(t, "Pack the game")
	s.isRefused(t, "Release", "Godot", "The one before it is back")
	s.wantFirstRelease(t)
}

func (s *story) playTheScript(t *testing.T) {
	s.follow(t, "Godot")
	s.follow(t, "Release")
	s.wantAdaRemembered(t, s.first)
	s.ada.Visits++

	s.second = s.export(t, "second")
	ada, joined := s.start(t, s.second, "resume")
	wantStanding(t, joined, s.ada)
	s.server.shell(t, "systemctl restart tickhall")
	s.ada.Visits++
	wantStanding(t, awaitStanding(ada), s.ada)
	s.ada = walkAndLeave(ada)
	s.ada.Visits++
}

func (s *story) rollBackWithLosses(t *testing.T) {
	call := callAs(t, "ada")
	var list service.CharacterList
	testkit.Must(t, call("create_guild", map[string]any{"name": "Night Owls"}, nil))
	testkit.Must(t, call("create_character", service.CreateCharacterArgs{Name: "Merlin"}, &list))
	testkit.Must(t, call("choose_character", map[string]any{"character": list.Characters[1].ID}, nil))
	// Merlin's save is the one in use when the release goes back.
	merlin, joined := s.start(t, s.second, "resume")
	if walkAndLeave(merlin); joined.Visits != 0 {
		t.Fatalf("a new character has %+v", joined)
	}

	s.isRefused(t, "Roll back", `"guilds"`, `"characters"`, "--lose-data", "nothing was changed")
	s.wantVersion(t, version.Number)
	wantText(t, s.server.shell(t, "tickhall guilds list"), "Night Owls")

	s.enter(t, strings.TrimSpace(s.block(t, "Roll back", "sh"))+" --lose-data\n")
	s.server.shell(t, "tickhall-host restore /var/backups/tickhall/latest.db")
	visits := s.ada.Visits
	s.ada.Visits = 0
	s.wantFirstRelease(t)
	s.ada.Visits = visits
	register(t, "Merlin")
}

func (s *story) upgradeAgain(t *testing.T) {
	// 0.1.0 stores her save anew, and must keep the script's part of it.
	ada, _ := s.start(t, s.first, "resume")
	s.ada.X = walkAndLeave(ada).X
	s.follow(t, "Release")
	s.wantAdaRemembered(t, s.second)

	s.server.shell(t, `tickhall-host restore "$(ls /var/backups/tickhall/*before-rollback.db | tail -n 1)"`)
	wantText(t, s.server.shell(t, "tickhall guilds list; tickhall characters list ada"), "Night Owls", "Merlin")
}

func (s *story) wantFirstRelease(t *testing.T) {
	t.Helper()
	s.wantVersion(t, "0.1.0")
	s.wantAdaRemembered(t, s.first)
	testkit.Must(t, logIn(t, "newcomer"))
}

func (s *story) wantAdaRemembered(t *testing.T, game build) {
	t.Helper()
	s.wantAdaBy(t, game, "resume")
}

func (s *story) wantVersion(t *testing.T, number string) {
	t.Helper()
	wantText(t, s.server.shell(t, "tickhall version"), "tickhall "+number)
}

// callAs logs in, and returns a way to call the gateway as that player.
func callAs(t *testing.T, name string) func(operation string, arguments, result any) error {
	t.Helper()
	door := gateway()
	session, err := door.Login(t.Context(), name, password)
	testkit.Must(t, err)
	door.Token = session.AccessToken
	return func(operation string, arguments, result any) error {
		return door.Call(t.Context(), operation, arguments, result)
	}
}
