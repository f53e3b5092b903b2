package directory_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestJoinsAtOnceFillRoomsToCapacityAcrossAuthservers(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		f.server("a", "town")
		f.server("b", "town")
		authservers := []*directory.Directory{f.places, f.authserver(directory.Config{})}
		tickets := make([]service.Ticket, 6*levelCapacity)
		var joins sync.WaitGroup
		for i := range tickets {
			request := service.JoinRequest{Token: f.player().token, Level: "town"}
			joins.Go(func() {
				var err error
				if tickets[i], err = authservers[i%2].Join(f.Context(), request); err != nil {
					f.Error(err)
				}
			})
		}
		joins.Wait()
		byRoom, byServer := map[string]int{}, map[string]int{}
		for _, ticket := range tickets {
			byRoom[ticket.Room]++
			byServer[ticket.Server]++
		}
		for _, players := range byRoom {
			equal(f, "the players of a room", players, levelCapacity)
		}
		equal(f, "the players of one of two servers", byServer["a"], len(tickets)/2)
	})
}

func TestASeatIsKeptByItsPlayerAndItsNewestTicketOnly(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bob, eve := f.server("a", "town", "cave"), f.player(), f.player(), f.player()
		made := ada.ask(service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Capacity: 2}})
		a.admit(made)
		a.runs(service.RoomStatus{ID: made.Room, Players: 1})
		enter := service.JoinRequest{Room: made.Room}

		ada.ask(enter)
		bob.ask(enter)
		bob.ask(enter)
		eve.isRefused(enter, fault.RoomFull)
		ada.ask(enter)
		bob.join("cave")
		eve.ask(enter)
		bob.isRefused(enter, fault.RoomFull)
		f.pass(30*time.Second, a)
		bob.ask(enter)
	})
}

func TestPrivateRoomsAreEnteredOnlyByCode(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, bob := f.server("a", "town"), f.player()
		made := f.player().ask(service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Private: true}})
		a.runs(service.RoomStatus{ID: made.Room, Players: 1})
		equal(f, "listed rooms", len(bob.list(service.ListRoomsRequest{})), 0)
		equal(f, "whether a stranger is sent there", bob.join("town").Room == made.Room, false)

		typed := " " + strings.ToLower(made.Code[:3]+"-"+made.Code[3:]) + "\n"
		entered := bob.ask(service.JoinRequest{Code: typed})
		equal(f, "room and level", entered.Room+entered.Level, made.Room+"town")
		bob.isRefused(service.JoinRequest{Code: made.Code, Level: "cave"}, fault.RoomNotFound)
		a.runs(service.RoomStatus{ID: made.Room, Players: 1, Locked: true})
		bob.isRefused(service.JoinRequest{Code: made.Code}, fault.RoomLocked)
		a.runs()
		bob.isRefused(service.JoinRequest{Code: made.Code}, fault.RoomNotFound)
	})
}

func TestWrongCodesAreRateLimited(t *testing.T) {
	onEachDatabase(t, directory.Config{WrongCodesPerMinute: 3}, func(f *fixture) {
		a, guesser := f.server("a", "town"), f.player()
		right := service.JoinRequest{Code: f.player().ask(service.JoinRequest{Level: "town", Create: true}).Code}
		for range 3 {
			guesser.ask(right)
			guesser.isRefused(service.JoinRequest{Code: "000000"}, fault.RoomNotFound)
		}
		_, err := guesser.try(right)
		f.refused(err, fault.RateLimited)
		equal(f, "the seconds to wait", fault.From(err).RetryAfter, 20)
		f.player().ask(right)
		f.pass(20*time.Second, a)
		guesser.ask(right)
	})
}

func TestTheListHasOpenPublicRoomsWithTheirSettings(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town", "cave"), f.player()
		create := func(level, settings string) string {
			return ada.ask(service.JoinRequest{Level: level, Create: true, RoomOptions: service.RoomOptions{Settings: json.RawMessage(settings)}}).Room
		}
		duel, locked := create("town", `{"seed": 9007199254740993}`), create("town", "")
		a.runs(
			service.RoomStatus{ID: duel, Players: 1}, service.RoomStatus{ID: create("cave", "null"), Players: 2},
			service.RoomStatus{ID: locked, Players: 3, Locked: true}, service.RoomStatus{ID: create("town", ""), Players: levelCapacity},
		)
		listed, err := json.Marshal(ada.list(service.ListRoomsRequest{Level: "town"}))
		f.ok(err)
		equal(f, "the list", string(listed), `[{"room":"`+duel+`","level":"town","players":1,"capacity":4,"settings":{"seed":9007199254740993}}]`)
		all := ada.list(service.ListRoomsRequest{})
		equal(f, "the rooms of all levels", len(all), 2)
		equal(f, "the fullest room", all[0].Level, "cave")
		equal(f, "the room for a stranger", f.player().join("town").Room, duel)
		_, err = f.places.ListRooms(f.Context(), service.ListRoomsRequest{})
		f.refused(err, fault.NotLoggedIn)
	})
}

func TestBadJoinsNameTheirCause(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		ada := f.player()
		ada.isRefused(service.JoinRequest{Level: "town"}, fault.Unavailable)
		f.server("a", "town")
		player{f: f, token: "made up"}.isRefused(service.JoinRequest{Level: "town"}, fault.NotLoggedIn)
		ada.isRefused(service.JoinRequest{Level: "twon"}, fault.UnknownLevel)
		with := func(capacity int, settings string) service.JoinRequest {
			return service.JoinRequest{Level: "town", RoomOptions: service.RoomOptions{Capacity: capacity, Settings: json.RawMessage(settings)}}
		}
		ada.isRefused(with(0, `{"a":"`+strings.Repeat("x", 1024)+`"}`), fault.TooLarge)
		for _, request := range []service.JoinRequest{
			with(-1, ""), with(levelCapacity+1, ""), with(0, `[1]`), with(0, `{`), with(0, "{\"a\":\"\xff\"}"),
			{Level: "to\x00wn"}, {Code: "A\x00"}, {Room: "\x00"}, {Level: "town", GameVersion: "\x00"}, {Level: strings.Repeat("x", 129)},
			{Code: "ABCDEF", Room: "x"}, {Code: "ABCDEF", Create: true},
		} {
			ada.isRefused(request, fault.BadRequest)
		}
		equal(f, "rooms made", f.count(`rooms`), 0)
	})
}

func TestAJoinWithNoLevelReturnsToTheSavedOne(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "lobby", "cave"), f.player()
		equal(f, "a new player's level", ada.join("").Level, "lobby")
		f.ok(f.write("room", a.admit(ada.join("cave")).leaves(1, "x")))
		equal(f, "the saved level", ada.join("").Level, "cave")
		a.Levels = a.Levels[:1]
		a.runs()
		f.pass(30*time.Second, a)
		equal(f, "the level once the saved one is dropped", ada.join("").Level, "lobby")
	})
}

func TestAGroupMovesToOneRoom(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town", "cave")
		var group []service.Lease
		for range levelCapacity + 1 {
			group = append(group, a.admit(f.player().join("town")).lease)
		}
		move := func(leases []service.Lease, fresh bool) ([]service.Ticket, error) {
			return f.places.Transfer(f.Context(), service.TransferRequest{Leases: leases, Destination: service.Destination{Level: "cave", Fresh: fresh}})
		}
		_, err := move(group, true)
		f.refused(err, fault.RoomFull)
		fresh, err := move(group[:2], true)
		f.ok(err)
		equal(f, "the second player's room", fresh[1].Room, fresh[0].Room)

		open := f.player().join("cave").Room
		equal(f, "whether a stranger gets into the fresh room", open == fresh[0].Room, false)
		fits, err := move(group[:2], false)
		f.ok(err)
		equal(f, "the room of a group that fits", fits[1].Room, open)
		spills, err := move(group[2:4], false)
		f.ok(err)
		equal(f, "whether a group that does not fit stays together elsewhere", spills[0].Room != open && spills[0].Room == spills[1].Room, true)
	})
}

func TestATicketOutlivesTheIdleRoomThatItIsFor(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town")
		ticket := f.player().join("town")
		a.runs(service.RoomStatus{ID: ticket.Room})
		a.runs()
		a.runs()
		equal(f, "the room to start again", a.admit(ticket).Room.ID, ticket.Room)
	})
}
