package console_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

var staffCalls = strings.Fields("overview room accounts account audit kick ban unban announce start_maintenance end_maintenance reports close_report mute unmute guilds guild rename_guild disband_guild set_guild_role logout")

func TestEveryCallNeedsAConsoleSessionAndItsOwnOrigin(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{})
	ada := s.Register("ada")
	s.want(http.StatusUnauthorized, "login", "", service.Credentials{Username: "ada", Password: stack.Password})
	var staffInGame service.Session
	s.must(s.Call("login", "", service.LoginArgs{Username: "mira", Password: stack.Password}, &staffInGame))
	token, ended := s.login(), s.login()
	s.want(http.StatusOK, "logout", ended, nil)

	auditBefore := s.want(http.StatusOK, "audit", token, nil)
	order := map[string]any{"account": ada.Account.ID, "text": "no"}
	for _, name := range staffCalls {
		for _, wrong := range []string{"", ended, ada.AccessToken, staffInGame.AccessToken} {
			s.want(http.StatusUnauthorized, name, wrong, order)
		}
	}
	for _, name := range append(staffCalls, "login") {
		s.want(http.StatusForbidden, name, token, order, "Origin", "http://other.example")
		s.want(http.StatusForbidden, name, token, order, "Sec-Fetch-Site", "same-site")
		if status, _ := s.Get(s.console + "/api/" + name); status != http.StatusNotFound {
			t.Errorf("GET %s gave %d", name, status)
		}
	}
	for _, bad := range []map[string]any{{"text": " "}, {"text": "a\x00"}, {"text": "x", "minutes": -1}, {"text": strings.Repeat("x", 20_000)}} {
		s.want(http.StatusBadRequest, "start_maintenance", token, bad)
	}
	s.want(http.StatusNotFound, "kick", token, map[string]any{"account": 999, "text": "no"})
	if audit := s.want(http.StatusOK, "audit", token, nil); audit != auditBefore {
		t.Errorf("refused calls left the records %s", audit)
	}
	if s.Call("account", token, service.Empty{}, nil) == nil {
		t.Error("the gateway took a console's token")
	}
	if log := s.Log(); strings.Contains(log, token) || strings.Contains(log, stack.Password) {
		t.Error("a secret is in the log")
	}
	if status, _ := s.Get(s.HTTP + "/main.js"); status == http.StatusOK {
		t.Error("the public port serves the console")
	}
}

func TestGuessesAreLimitedForOneNameAndAcrossNames(t *testing.T) {
	s := open(t, stack.Serve, stack.Options{AuthFlags: []string{"--wrong-logins-in-a-row", "2"}})
	for _, name := range []func(int) string{
		func(int) string { return "mira" },
		func(try int) string { return fmt.Sprint("name", try) },
	} {
		status, body := http.StatusUnauthorized, ""
		for try := 0; status == http.StatusUnauthorized && try < 8; try++ {
			status, body = s.call("login", "", service.Credentials{Username: name(try), Password: "a guess"})
		}
		if status != http.StatusTooManyRequests {
			t.Errorf("guesses at %s ended with %d %s", name(0), status, body)
		}
	}
}

func TestTheAuditIsPagedAndSurvivesACopyAndADeletion(t *testing.T) {
	dir, postgres := t.TempDir(), testkit.Postgres(t)
	s := open(t, stack.Serve, stack.Options{Database: testkit.Database{Dir: dir}})
	token, guest := s.login(), s.Guest().Account
	s.want(http.StatusOK, "ban", token, map[string]any{"account": guest.ID, "text": "the first record"})
	for range 50 {
		s.want(http.StatusOK, "announce", token, map[string]any{"text": "hello"})
	}
	s.Command("accounts", "delete", guest.Name)
	s.Auth.Stop()
	s.Command("migrate", "copy", "--to-database-url", postgres)
	s = &site{Stack: stack.Serve(t, stack.Options{Database: testkit.Database{URL: postgres}}), t: t}
	s.console = s.Auth.AdminURL
	token = s.login()
	newest, oldest := s.want(http.StatusOK, "audit", token, nil), s.want(http.StatusOK, "audit", token, map[string]int{"before": 4})
	if strings.Count(newest, "hello") != 49 || !strings.Contains(newest, `"action":"delete"`) || !strings.Contains(newest, `"older":4`) ||
		strings.Count(oldest, "hello") != 1 || !strings.Contains(oldest, "the first record") || !strings.Contains(oldest, guest.Name) {
		t.Errorf("the pages are\n%s\n%s", newest, oldest)
	}
	s.want(http.StatusOK, "announce", token, map[string]any{"text": "after the copy"})
}
