package directory_test

import (
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/saves"
)

func TestASeatThatCannotBeHandedOverIsAskedForLikeASecondLogin(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "arena"), f.player()
		match := ada.ask(service.JoinRequest{Level: "arena", Client: "crashed"})
		a.admit(match)
		a.runs(service.RoomStatus{ID: match.Room, Players: 1, Locked: true})
		evictions := func() int {
			byHolder, err := saves.Evictions(f.Context(), f.db, nil)
			f.ok(err)
			return len(byHolder)
		}
		comeBack := func(claim string) service.RedeemRequest {
			ticket := ada.ask(service.JoinRequest{Client: claim})
			request := service.RedeemRequest{Process: a.Process, Ticket: ticket.Ticket, Claim: claim, CanReseat: true}
			reply, err := f.places.Redeem(f.Context(), request)
			if f.ok(err); reply.Seat == nil {
				f.Fatalf("got %+v, want her seat", reply)
			}
			request.CanReseat, request.Replaces = false, reply.Seat.Claim
			return request
		}
		older, newer := comeBack("second"), comeBack("third")
		equal(f, "evictions", evictions(), 0)

		reply, err := f.places.Redeem(f.Context(), newer)
		f.ok(err)
		equal(f, "whether she waits for her save", reply.Waiting != nil, true)
		equal(f, "evictions", evictions(), 1)
		_, err = f.places.Redeem(f.Context(), older)
		equal(f, "whether the older login gives way", fault.LoggedInElsewhere.Is(err), true)

		f.ok(saves.ReleaseAll(f.Context(), f.db, a.Incarnation))
		reply, err = f.places.Redeem(f.Context(), newer)
		f.ok(err)
		equal(f, "whether she is admitted", reply.Admission != nil, true)
	})
}
