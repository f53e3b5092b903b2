// Package accounts_test shows accounts at work in a whole stack, on both databases.
package accounts_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const tutorialPassword = "hunter2-demo"

func importSample(s *stack.Stack, flags ...string) {
	s.Command(append([]string{"accounts", "import", testkit.Root("internal/store/account/tutorial/testdata/PlayerIDs.json")}, flags...)...)
}

func TestTheTutorialsVectorsLogInFromGodot(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) {
		s := stack.ServeProcess(t, stack.Options{Database: db})
		importSample(s)
		player := lobby.Start(t, s.URL, testkit.Godot{})
		prehash := fmt.Sprintf("%x", sha256.Sum256([]byte(tutorialPassword)))
		for _, name := range []string{"prehashed", "prehashed8", "raw", "raw8"} {
			// The first round meets the old hash, and the second argon2id.
			for range 2 {
				for _, wrong := range []string{"hunter3-demo", prehash} {
					player.Try("login", name, wrong).Want(t, fault.WrongLogin.Code, "")
				}
				player.Do("login", name, tutorialPassword)
			}
			if shown := s.Command("accounts", "show", name, "--json"); !strings.Contains(shown, `"password":"set"`) {
				t.Errorf("the old hash remains: %s", shown)
			}
		}
		if log := s.Log(); strings.Contains(log, tutorialPassword) || strings.Contains(log, prehash) {
			t.Error("a password reached the log")
		}
	})
}

func TestGameCodeReadsImportedKeysAndFlagsNarrowTheChain(t *testing.T) {
	type character struct {
		Name string
		Gold int64
	}
	s := stack.Serve(t, stack.Options{Game: func(room *gameserver.Room) {
		gameserver.Handle(room, "characters", func(p *gameserver.Player, _ any) ([]character, error) {
			var old struct{ Characters []character }
			err := p.Imported(&old)
			return old.Characters, err
		})
	}})
	importSample(s, "--rounds", "8", "--client-sent", "sha256")
	gateway := &client.Gateway{URL: s.URL}
	for name, works := range map[string]bool{"prehashed8": true, "raw8": false, "prehashed": false} {
		if _, err := gateway.Login(t.Context(), name, tutorialPassword); (err == nil) != works {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, err := gateway.Login(t.Context(), "plain", tutorialPassword)
	testkit.Must(t, err)
	player, err := gateway.Join(t.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
	testkit.Must(t, err)
	defer player.Close()
	var got []character
	testkit.Must(t, player.Request(t.Context(), "characters", nil, &got))
	if len(got) != 1 || got[0] != (character{"Grüne Fee", 9007199254740993}) {
		t.Errorf("got %v", got)
	}
}
