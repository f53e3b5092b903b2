//go:build long

package compat_test

import (
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// playTogether gives nia one of each tie to other players, and leaves a search, a match and a keyed room running.
func playTogether(t *testing.T, s *stack.Stack, nia, ada service.Session) {
	pest, bo := s.Register("pest"), s.Register("bo")
	for _, player := range []service.Session{nia, ada, pest, bo} {
		goOnline(t, s, player)
	}
	var last struct {
		ID         any
		Code, Room string
	}
	call := func(player service.Session, operation string, arguments args) {
		t.Helper()
		if err := s.Call(operation, player.AccessToken, arguments, &last); err != nil {
			t.Fatalf("%s %v: %v", operation, arguments, err)
		}
	}
	call(nia, "set_presence", args{"status": "Off to the keep", "hidden": true})
	call(nia, "add_friend", args{"name": "ada"})
	call(ada, "add_friend", args{"name": "nia"})
	call(bo, "add_friend", args{"name": "nia"})

	call(nia, "create_party", args{})
	call(nia, "party", args{})
	call(ada, "enter_party", args{"code": last.Code})
	call(bo, "invite_to_party", args{"name": "nia"})

	call(nia, "create_guild", args{"name": "Night Owls"})
	call(nia, "invite_to_guild", args{"name": "ada"})
	call(ada, "join_guild", args{"name": "Night Owls"})
	call(nia, "set_guild_role", args{"name": "ada", "role": "officer"})
	call(nia, "invite_to_guild", args{"name": "Zoë"})
	call(bo, "join_guild", args{"name": "Night Owls"})

	call(nia, "join_channel", args{"channel": "trade"})
	for _, channel := range []string{"trade", "party", "guild"} {
		call(nia, "send_chat", args{"channel": channel, "text": "héllo 🎲", "nonce": channel})
	}
	call(pest, "send_chat", args{"channel": "whisper", "to": "Merlin", "text": "Cheap gold", "nonce": "1"})
	call(nia, "report_chat", args{"line": last.ID, "reason": "Spam"})
	call(ada, "send_chat", args{"channel": "whisper", "to": "Merlin", "text": "psst", "nonce": "1"})
	call(nia, "block", args{"name": "pest"})
	s.Command("accounts", "mute", "pest", "--reason", "Advertising", "--for", century)

	call(pest, "find_match", args{"id": "first", "level": "duel"})
	testkit.Eventually(t, "a match", func() bool {
		call(pest, "search", args{})
		return last.Room != ""
	})
	call(bo, "find_match", args{"id": "second", "level": "marathon", "properties": args{"mode": "ranked"}})
	joinLobby(t, s, bo, "camp")
}

// goOnline listens for pushes until the test ends.
func goOnline(t *testing.T, s *stack.Stack, player service.Session) {
	conn, _, err := new(websocket.Dialer).DialContext(t.Context(), s.URL+"/?protocol=1", nil) //nolint:bodyclose // The socket owns the response.
	testkit.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	testkit.Must(t, conn.WriteJSON(args{"id": 1, "op": "listen", "token": player.AccessToken}))
	var first struct{ Error any }
	if testkit.Must(t, conn.ReadJSON(&first)); first.Error != nil {
		t.Fatalf("listen: %v", first.Error)
	}
	go func() {
		for err := error(nil); err == nil; { // Reading answers the pings.
			_, _, err = conn.ReadMessage()
		}
	}()
}
