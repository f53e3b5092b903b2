// Package guilds_test plays guilds and chat across rooms against whole stacks.
package guilds_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "the folder for the screenshot of docs/guide/chat.md")

func TestRealGamesMakeAGuildAndChatAcrossServersAndAKill(t *testing.T) {
	t.Parallel()
	s := stack.Split(t, stack.Options{AuthFlags: []string{"--max-guild-members", "3"}})
	auth := s.AddAuthserver()
	gateway := s.AddGateway("--authserver", auth.URL)
	godot := testkit.Godot{Script: "res://tests/social/guild_mates.gd", Args: []string{s.URL, gateway.URL}}
	if *pictures != "" {
		godot.Window, godot.Args = true, append(godot.Args, *pictures)
	}
	mates := godot.Start(t)

	mates.Await("kill", new(any))
	auth.Kill()
	mates.Send("killed")
	mates.Await("restart", new(any))
	auth.Start()
	mates.Send("restarted")

	mates.Await("mute", new(any))
	testkit.Eventually(t, "both reports", func() bool {
		reports := strings.Join(strings.Fields(s.Command("reports", "list", "cy")), " ")
		return strings.Contains(reports, "room buy gold here Ada spam in the room") && strings.Contains(reports, "guild cheap gold Bo spam in the guild")
	})
	s.Command("accounts", "mute", "cy", "--reason", "Advertising")
	mates.Send("muted")
	if code := mates.Wait(); code != 0 {
		t.Fatalf("Godot exited with %d", code)
	}
}

func TestStaffMendGuildsAndAllOfItSurvivesACopyAndBeingTurnedOff(t *testing.T) {
	t.Parallel()
	dir, postgres := t.TempDir(), testkit.Postgres(t)
	s := stack.Serve(t, stack.Options{Database: testkit.Database{Dir: dir}})
	ada, bo := s.Guest(), s.Guest()
	call := func(who service.Session, operation string, arguments, result any) {
		t.Helper()
		testkit.Must(t, s.Call(operation, who.AccessToken, arguments, result))
	}
	prints := func(want string, command ...string) {
		t.Helper()
		if got := strings.Join(strings.Fields(s.Command(command...)), " "); !strings.Contains(got, want) {
			t.Errorf("%q printed %q, want %q", command, got, want)
		}
	}
	var line service.ChatLine
	call(ada, "create_guild", service.GuildNameArgs{Name: "Owls"}, nil)
	call(bo, "create_guild", service.GuildNameArgs{Name: "Larks"}, nil)
	prints(`Disbanded the guild "Larks" (id 2)`, "guilds", "disband", "larks")
	call(bo, "join_guild", service.GuildNameArgs{Name: "Owls"}, nil)
	call(ada, "invite_to_guild", service.GuildNameArgs{Name: bo.Account.Name}, nil)
	call(ada, "send_chat", service.SendChatArgs{Channel: "guild", Text: "hello", Nonce: "1"}, &line)
	call(bo, "report_chat", service.ReportChatArgs{Line: line.ID}, nil)
	prints("Closed report 1", "reports", "close", "1")
	prints("Renamed", "guilds", "rename", "id:1", "Day Owls")
	prints("Set the role", "guilds", "set-role", "day owls", bo.Account.Name, "owner")
	prints("Muted", "accounts", "mute", ada.Account.Name, "--for", "1d")

	s.Auth.Stop()
	s.Command("migrate", "copy", "--to-database-url", postgres)
	s = stack.Serve(t, stack.Options{Database: testkit.Database{URL: postgres}, AuthFlags: []string{"--no-guilds", "--no-chat"}})
	for operation, arguments := range map[string]any{"guild": nil, "leave_guild": nil, "chat_history": nil, "join_channel": service.ChannelArgs{Channel: "trade"}} {
		if err := s.Call(operation, ada.AccessToken, arguments, nil); !fault.TurnedOff.Is(err) {
			t.Errorf("%s gave %v", operation, err)
		}
	}
	s.Auth.Stop()

	s = stack.Serve(t, stack.Options{Database: testkit.Database{URL: postgres}, Game: func(room *gameserver.Room) { rules.AddChat(room) }})
	prints("1 Day Owls 2", "guilds", "list", "owl")
	prints(bo.Account.Name+" owner", "guilds", "show", "id:1")
	prints("guild hello "+bo.Account.Name, "reports", "list", "--closed")
	again := service.SendChatArgs{Channel: "guild", Text: "again", Nonce: "2"}
	if err := s.Call("send_chat", ada.AccessToken, again, nil); !fault.Muted.Is(err) {
		t.Errorf("the muted player got %v", err)
	}
	door := client.Gateway{URL: s.URL, Token: ada.AccessToken}
	playing, err := door.Join(t.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
	testkit.Must(t, err)
	defer playing.Close()
	if err := playing.Request(t.Context(), "chat", map[string]string{"text": "again"}, nil); !fault.Muted.Is(err) {
		t.Errorf("in a room the muted player got %v", err)
	}
	prints("Unmuted", "accounts", "unmute", ada.Account.Name)
	call(ada, "send_chat", again, nil)
	var history service.ChatLines
	if call(bo, "chat_history", nil, &history); len(history.Lines) != 2 || history.Lines[0] != line {
		t.Errorf("the history is %+v", history)
	}
	call(bo, "leave_guild", nil, nil)
	call(bo, "create_guild", service.GuildNameArgs{Name: "Larks"}, nil)
	prints("3 Larks 1", "guilds", "list", "larks")
}
