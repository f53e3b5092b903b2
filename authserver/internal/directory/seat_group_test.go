package directory_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// seat commits also after a refusal, to show that it leaves nothing behind.
func (f *fixture) seat(group directory.Group, players ...player) (held service.HeldRoom, refusal error) {
	f.Helper()
	for i, p := range players {
		member := directory.Member{Account: p.id}
		if group.Match != nil {
			member.Team = 1 + i%2
		}
		group.Members = append(group.Members, member)
	}
	f.ok(f.db.Tx(f.Context(), func(tx *database.Tx) error {
		held, refusal = f.places.SeatGroup(f.Context(), tx, group)
		return nil
	}))
	return held, refusal
}

func (p player) takeSeat(held service.HeldRoom) service.Ticket {
	p.f.Helper()
	return p.ask(service.JoinRequest{Level: held.Level, Room: held.Room})
}

func TestAGroupIsSeatedWholeOrNotAtAll(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bo, cy := f.server("a", "town"), f.player(), f.player(), f.player()
		town := a.admit(ada.join("town")).Room.ID
		f.player().join("town")
		there := directory.Group{Where: service.JoinRequest{Room: town}}

		_, err := f.seat(there, bo, cy, f.player())
		f.refused(err, fault.RoomFull)
		equal(f, "tickets after the refusal", f.count(`tickets`), 2)
		elsewhere, err := f.seat(directory.Group{Where: service.JoinRequest{Level: "town"}}, f.player(), f.player(), f.player())
		f.ok(err)
		equal(f, "whether three are sent to a room with two seats", elsewhere.Room == town, false)

		held, err := f.seat(there, bo, ada, cy)
		f.ok(err)
		f.player().isRefused(there.Where, fault.RoomFull)
		equal(f, "a member's room", a.admit(bo.takeSeat(held)).Room.ID, town)
		f.player().isRefused(there.Where, fault.RoomFull)
		f.pass(31*time.Second, a)
		f.player().ask(there.Where)

		a.runs(service.RoomStatus{ID: town, Players: 2, Locked: true})
		_, err = f.seat(there, ada, cy)
		f.refused(err, fault.RoomLocked)
		_, err = f.seat(there, ada, player{id: 404})
		gone, named := errors.AsType[*directory.MemberError](err)
		equal(f, "whether the missing member is named", named && gone.Account == 404, true)
	})
}

func TestAMatchLearnsItsTeamsAndTakesReplacementsThroughItsLock(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bo, cy, dee := f.server("a", "arena"), f.player(), f.player(), f.player(), f.player()
		details := json.RawMessage(`{"teams":2}`)
		held, err := f.seat(directory.Group{Where: service.JoinRequest{Level: "arena"}, Match: details}, ada, bo, cy)
		f.ok(err)
		first := a.admit(ada.takeSeat(held))
		equal(f, "what the room is told", string(first.Room.Match), string(details))
		equal(f, "her team", first.Team, 1)
		equal(f, "whether a stranger gets the room", f.player().join("arena").Room == held.Room, false)

		a.runs(service.RoomStatus{ID: held.Room, Players: 1, Locked: true})
		bo.join("arena") // This gives up his seat, but not his place in the match.
		late := a.admit(bo.takeSeat(held))
		equal(f, "a late player's team and pass", [2]any{late.Team, late.PassesLock}, [2]any{2, true})
		f.ok(f.write("arena", late.leaves(1, "sent away")))
		bo.isRefused(service.JoinRequest{Room: held.Room}, fault.RoomLocked)

		f.ok(f.db.Tx(f.Context(), func(tx *database.Tx) error { return directory.FreeSeats(f.Context(), tx, held.Room, cy.id) }))
		cy.isRefused(service.JoinRequest{Room: held.Room}, fault.RoomLocked)
		_, err = f.seat(directory.Group{Where: service.JoinRequest{Room: held.Room}, Match: details}, f.player(), dee, f.player())
		f.ok(err)
		equal(f, "a replacement's team", a.admit(dee.takeSeat(held)).Team, 2)
		at, playing, err := directory.RoomOf(f.Context(), f.db, dee.id)
		f.ok(err)
		equal(f, "where she plays", [3]any{playing, at.ID, at.Locked}, [3]any{true, held.Room, true})
	})
}

func TestAGroupsLeaderHostsItsRelayRoom(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bo := f.server("a", service.RelayLevel), f.player(), f.player()
		held, err := f.seat(directory.Group{Where: service.JoinRequest{Level: service.RelayLevel, Create: true}}, ada, bo)
		f.ok(err)
		a.mustWait(bo.takeSeat(held))
		equal(f, "whether the leader hosts", a.admit(ada.takeSeat(held)).Host, true)
	})
}
