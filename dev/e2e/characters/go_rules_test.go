package characters_test

import (
	"context"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func guestBook(room *gameserver.Room) {
	book := gameserver.RoomSaved(room, "book", []string{})
	gameserver.Handle(room, "sign", func(p *gameserver.Player, _ any) ([]string, error) {
		*book = append(*book, p.Name())
		p.SubmitScore("visits", int64(len(*book)))
		return *book, nil
	})
}

func TestOthersSeeTheChosenNameInAKeyedRoomAndOnABoard(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		s := stack.Serve(t, stack.Options{Game: guestBook, Database: at})
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		defer cancel()
		sign := func(who service.Session, want ...string) *client.Player {
			t.Helper()
			gateway := client.Gateway{URL: s.URL, Token: who.AccessToken}
			player, err := gateway.Join(ctx, service.JoinRequest{Level: "lobby", Key: "tower"}, client.Options{})
			testkit.Must(t, err)
			t.Cleanup(player.Close)
			// A player is shown only once their game has said where they are.
			testkit.Must(t, player.AwaitClock(ctx, 1))
			testkit.Must(t, player.Move(movewire.AppendReport(nil, movewire.Report{Time: player.Now()}, 2)))
			var book []string
			if testkit.Must(t, player.Request(ctx, "sign", nil, &book)); !slices.Equal(book, want) {
				t.Errorf("the book has %q, want %q", book, want)
			}
			return player
		}
		ada, bob := s.Register("ada"), s.Register("bob")
		var list service.CharacterList
		testkit.Must(t, s.Call("create_character", ada.AccessToken, service.CreateCharacterArgs{Name: "Merlin"}, &list))
		testkit.Must(t, s.Call("choose_character", ada.AccessToken, service.CharacterArgs{Character: list.Characters[1].ID}, nil))
		merlin := sign(ada, "Merlin").Welcome().Entity
		testkit.Must(t, sign(bob, "Merlin", "bob").Await(ctx, func(seen *wire.Mirror) bool {
			return seen.Find(merlin) != nil && seen.Find(merlin).Name == "Merlin"
		}))

		s.Game.Restart()
		testkit.Must(t, s.Call("choose_character", ada.AccessToken, service.CharacterArgs{Character: ada.Account.ID}, nil))
		sign(ada, "Merlin", "bob", "ada")
		testkit.Eventually(t, "a score for each character", func() bool {
			var top service.Standings
			testkit.Must(t, s.Call("leaderboard", bob.AccessToken, service.BoardQuery{Board: "visits", Count: 5}, &top))
			return slices.EqualFunc(top.Rows, []string{"ada", "bob", "Merlin"}, func(row service.BoardRow, name string) bool { return row.Name == name })
		})
	})
}
