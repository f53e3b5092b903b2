package matchmaking_test

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/store/ratings"
	"github.com/tickhall/tickhall/internal/store/searches"
)

func TestAPartyAndTwoOthersGetARoomThatNoStrangerEnters(t *testing.T) {
	onEachDatabase(t, 2, func(f *fixture) {
		bo := f.player().rated(1400)
		cy, ada, dee, late := f.player().find(), f.player().rated(1700).leads(bo).find(), f.player().find(), f.player().find()
		f.after(0)
		first := bo.enter()
		var told service.Match
		f.ok(json.Unmarshal(first.Room.Match, &told))
		equal(f, "the seats that the room is told", len(told.Seats), 4)
		equal(f, "his rating", first.Rating.Value, 1400)
		equal(f, "his leader's team", ada.enter().Team, first.Team)
		equal(f, "whether the last to come still waits", late.search().IsWaiting, true)
		_, err := late.ticket(first.Room.ID)
		f.refused(err, fault.RoomLocked)
		equal(f, "the others' teams", [2]int{cy.enter().Team, dee.enter().Team}, [2]int{3 - first.Team, 3 - first.Team})

		bo.leave(first)
		_, err = late.ticket(first.Room.ID)
		f.refused(err, fault.RoomLocked)
		equal(f, "his team when he comes back", bo.enter().Team, first.Team)
	})
}

func TestOnlyEqualPropertiesAndVersionsMeetAndWindowsWiden(t *testing.T) {
	onEachDatabase(t, 1, func(f *fixture) {
		ada, weak := f.player().findWith("1", `{"mode": "ranked", "map": 1}`), f.player().rated(1200).find()
		others := []player{f.player().findWith("2", `{"mode":"ranked","map":1}`), f.player().findWith("1", `{"mode":"Ranked","map":1}`), f.player().find()}
		bo := f.player().findWith("1", `{"map": 1.0, "mode": "ranked"}`)
		f.after(9 * time.Second)
		equal(f, "whether they share a room", ada.search().Room != "" && ada.search().Room == bo.search().Room, true)
		equal(f, "those who wait", f.count(`searches WHERE ended_at = 0`), 4)
		equal(f, "rooms with the clients' settings, which are not trusted", f.count(`rooms WHERE settings = '{"map":1,"mode":"ranked"}' AND game_version = '1' AND NOT trusted`), 1)
		f.after(time.Second)
		equal(f, "whether the window has reached her", weak.search().Room != "" && weak.search().Room == others[2].search().Room, true)
	})
}

func TestASearchThatCannotWorkIsRefusedWithItsCause(t *testing.T) {
	onEachDatabase(t, 2, func(f *fixture) {
		member, absent, solo := f.player(), f.player(), f.player()
		absent.goOffline()
		arena := service.FindMatchArgs{Level: "arena"}
		for _, c := range []struct {
			who  player
			args service.FindMatchArgs
			want fault.Kind
		}{
			{solo, service.FindMatchArgs{Level: "town"}, fault.NoQueue},
			{solo, service.FindMatchArgs{Level: "nowhere"}, fault.UnknownLevel},
			{solo, service.FindMatchArgs{Level: "are\x00na"}, fault.BadRequest},
			{solo, service.FindMatchArgs{Level: "arena", Properties: json.RawMessage(`[1]`)}, fault.BadRequest},
			{solo, service.FindMatchArgs{Level: "arena", Properties: json.RawMessage(`{"a":"` + strings.Repeat("x", 1024) + `"}`)}, fault.TooLarge},
			{f.player().leads(member, f.player()), arena, fault.PartyTooLarge},
			{member, arena, fault.NotLeader},
			{f.player().leads(absent), arena, fault.PlayerOffline},
		} {
			_, err := c.who.try(c.args)
			f.refused(err, c.want)
		}
		equal(f, "the searches", f.count(`searches`), 0)
		solo.findWith("", `{"a":"\u0000%'"}`)
	})
}

func TestOneAccountBeginsThirtySearchesAMinute(t *testing.T) {
	onEachDatabase(t, 1, func(f *fixture) {
		find := func(p player) error {
			asked := call(p, service.FindMatchArgs{ID: rand.Text(), Level: "arena"})
			asked.Address = "192.0.2.1"
			_, err := f.maker.Find(f.Context(), asked, true)
			return err
		}
		ada := f.player()
		for range 30 {
			f.ok(find(ada))
		}
		f.refused(find(ada), fault.RateLimited)
		f.ok(find(f.player()))
		equal(f, "the searches that wait", f.count(`searches WHERE ended_at = 0`), 2)
	})
}

func TestAMatchStartsShortAfterTheSetWait(t *testing.T) {
	onEachDatabase(t, 3, func(f *fixture) {
		f.server.Levels[0].Match.ShortAfter = 30
		ada, bo := f.player().find(), f.player().find()
		f.after(29 * time.Second)
		equal(f, "whether she still waits", ada.search().IsWaiting, true)
		f.after(time.Second)
		equal(f, "the sum of their teams", ada.enter().Team+bo.enter().Team, 1+2)
	})
}

func TestWhatEndsASearch(t *testing.T) {
	onEachDatabase(t, 2, func(f *fixture) {
		ctx, bo := f.Context(), f.player()
		ada := f.player().leads(bo).find()
		first := ada.search().ID
		repeated, err := ada.try(service.FindMatchArgs{ID: first, Level: "arena"})
		f.ok(err)
		equal(f, "the searches after a repeat", [2]any{f.count(`searches`), repeated.IsWaiting}, [2]any{1, true})
		ada.find()
		late, err := f.maker.Cancel(ctx, call(bo, service.CancelSearchArgs{ID: first}))
		f.ok(err)
		equal(f, "whether a late cancellation spared the newer search", late.IsWaiting, true)
		_, err = f.maker.Cancel(ctx, call(bo, service.CancelSearchArgs{ID: late.ID}))
		f.ok(err)
		equal(f, "what the leader reads", ada.search().Code, "cancelled")

		ada.find()
		f.ok(f.db.Tx(ctx, func(tx *database.Tx) error { return parties.Leave(ctx, tx, bo.id) }))
		equal(f, "after the party changed", ada.search().Code, fault.SearchEnded.Code)

		ada.find()
		bo.find()
		cy, banned := f.player().find(), f.player().find()
		f.exec(`UPDATE accounts SET banned_until = $2 WHERE id = $1`, banned.id, f.now().Add(time.Hour).UnixMicro())
		f.after(0)
		equal(f, "those who wait after a ban", f.count(`searches WHERE ended_at = 0`), 3)

		bo.goOffline()
		cy.goOffline()
		f.player().find()
		f.after(0)
		equal(f, "the matches of those who are offline", f.count(`rooms`), 0)
		bo.comeOnline()
		f.after(searches.Patience)
		equal(f, "who waits after an outage", [2]any{bo.search().IsWaiting, cy.search().Code}, [2]any{true, fault.SearchEnded.Code})
		f.after(3 * time.Minute)
		equal(f, "the ended searches that are kept", f.count(`searches WHERE ended_at > 0`), 0)
	})
}

func TestSearchesKeepTheirPlacesWhileNoServerHasRoom(t *testing.T) {
	onEachDatabase(t, 1, func(f *fixture) {
		ada, _ := f.player().find(), f.player().find()
		f.server.Full = true
		f.after(0)
		equal(f, "whether she waits", ada.search().IsWaiting, true)
		f.server.Full = false
		f.after(0)
		ada.enter()
	})
}

func TestReplacementsTakeTheSeatsOfThoseWhoLeftOrNeverCame(t *testing.T) {
	onEachDatabase(t, 2, func(f *fixture) {
		absent, bo := f.player(), f.player()
		ada, cy := f.player().leads(absent).find(), f.player().leads(bo).find()
		f.after(0)
		hers, his, _ := ada.enter(), bo.enter(), cy.enter()
		room := hers.Room.ID
		f.server.Rooms = []service.RoomStatus{{ID: room, Players: 3, Locked: true, FindsReplacements: true}}
		dee := f.player().find()
		f.after(19 * time.Second)
		equal(f, "whether she waits while the seat is held", dee.search().IsWaiting, true)
		f.after(time.Second)
		equal(f, "the first replacement's team", dee.enter().Team, hers.Team)

		bo.leave(his)
		f.exec(`DELETE FROM party_members WHERE account_id = $1`, bo.id)
		f.server.Rooms[0].Locked = false
		f.beat()
		stale, err := bo.ticket(room)
		f.ok(err)
		_, err = f.places.Join(f.Context(), service.JoinRequest{Token: bo.token, Level: "town"})
		f.ok(err)
		bo.find()
		f.after(0)
		equal(f, "whether one who left is sent back", bo.search().IsWaiting, true)
		bo.goOffline()
		f.server.Rooms[0].FindsReplacements = false
		eve := f.player().find()
		f.after(0)
		equal(f, "whether she waits while the room wants nobody", eve.search().IsWaiting, true)
		f.server.Rooms[0].FindsReplacements = true
		f.after(0)
		equal(f, "the second replacement's team", eve.enter().Team, his.Team)

		_, err = f.redeem(stale)
		f.refused(err, fault.RoomLocked)
		_, err = absent.ticket(room)
		f.refused(err, fault.RoomLocked)
	})
}

func TestRatingsAddUpAndGoWithTheirCharacter(t *testing.T) {
	onEachDatabase(t, 1, func(f *fixture) {
		ctx, ada, _ := f.Context(), f.player().find(), f.player().find()
		f.after(0)
		ada.findWith("", `{"mode": "ranked"}`)
		fold := func() {
			f.ok(f.db.Tx(ctx, func(tx *database.Tx) error {
				return ratings.Fold(ctx, tx, []service.RatingChange{{Character: ada.id, Name: "arena", Value: 30, Deviation: 400}, {Character: ada.id, Name: "arena", Value: -10}})
			}))
		}
		fold()
		export, err := f.accounts.Export(ctx, call(ada, service.Empty{}))
		f.ok(err)
		text, err := json.Marshal(export)
		f.ok(err)
		for _, part := range []string{`"ratings":{"arena":{"value":1520,"deviation":400}}`, `"properties":{"mode":"ranked"}`, `"level":"arena","team":`} {
			equal(f, "whether the export has "+part, strings.Contains(string(text), part), true)
		}
		_, err = f.accounts.DeleteOwn(ctx, call(ada, service.DeleteAccountArgs{}))
		f.ok(err)
		fold()
		equal(f, "what is left", f.count(`ratings`)+f.count(`searches WHERE ended_at = 0`), 0)
		equal(f, "the rows of her opponent, which alone stay", [2]int{f.count(`search_members`), f.count(`match_seats`)}, [2]int{1, 1})
	})
}
