package directory_test

import (
	"bytes"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

func TestBadTicketsAreRefused(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, b := f.server("a", "town"), f.server("b", "cave")
		ticket := f.player().join("town")
		equal(f, "the URL", ticket.URL, "/play/a")
		stored, err := database.Column[[]byte](f.db.QueryRow(f.Context(), `SELECT hash FROM tickets`))
		f.ok(err)
		equal(f, "whether the ticket is stored as it is", bytes.Contains(stored, []byte(ticket.Ticket)), false)

		for _, forged := range []string{"", "\x00", ticket.Ticket + "A", string(stored)} {
			_, err := a.redeem(service.Ticket{Ticket: forged}, "forger")
			f.refused(err, fault.BadTicket)
		}
		b.refuses(ticket, fault.BadTicket)

		late := f.player().join("town")
		f.pass(29*time.Second, a)
		a.admit(ticket)
		_, err = a.redeem(ticket, "a second use")
		f.refused(err, fault.BadTicket)
		f.pass(time.Second)
		a.refuses(late, fault.BadTicket)
	})
}

func TestOfAHundredUsesOfATicketOneSucceeds(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town", "relay")
		hosted, err := f.places.Host(f.Context(), service.HostRequest{Name: "arena"})
		f.ok(err)
		authservers := []*directory.Directory{f.places, f.authserver(directory.Config{})}
		for _, ticket := range []service.Ticket{f.player().join("town"), hosted} {
			var admitted, refused atomic.Int32
			var uses sync.WaitGroup
			for i := range 100 {
				uses.Go(func() {
					reply, err := authservers[i%2].Redeem(f.Context(), service.RedeemRequest{Process: a.Process, Ticket: ticket.Ticket, Claim: fmt.Sprint(i)})
					if fault.BadTicket.Is(err) {
						refused.Add(1)
					} else if reply.Admission != nil {
						admitted.Add(1)
					}
				})
			}
			uses.Wait()
			equal(f, "admitted and refused", [2]int32{admitted.Load(), refused.Load()}, [2]int32{1, 99})
		}
	})
}

func TestARepeatedRedemptionGetsTheSameLeaseUntilItIsReleased(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town")
		ticket := f.player().join("town")
		first := a.admit(ticket)
		equal(f, "the repeat's lease", a.admit(ticket).lease, first.lease)
		equal(f, "evictions", len(a.orders().Evictions), 0)
		f.ok(f.write("room", first.leaves(1, "gone")))
		a.refuses(ticket, fault.BadTicket)
	})
}

func TestLogoutEverywhereEndsPlayAndVoidsTickets(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town", "cave"), f.player()
		playing, unused := a.admit(ada.join("town")), ada.join("cave")
		_, err := f.accounts.Logout(f.Context(), service.AccountCall[service.LogoutArgs]{Token: ada.token, Args: service.LogoutArgs{Everywhere: true}})
		f.ok(err)
		a.mustEvict(playing, fault.LoggedOut)
		a.refuses(unused, fault.BadTicket)
		_, err = f.places.Transfer(f.Context(), service.TransferRequest{Leases: []service.Lease{playing.lease}, Destination: service.Destination{Level: "cave"}})
		f.refused(err, fault.LeaseLost)

		f.ok(f.write("room", playing.leaves(1, "last")))
		ada.hasSave("last")
		equal(f, "evictions after leaving", len(a.orders().Evictions), 0)
	})
}

func TestAKickStopsALoginThatIsWaiting(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		playing, waiting := a.admit(ada.join("town")), ada.join("town")
		a.mustWait(waiting)
		f.ok(saves.EndPlay(f.Context(), f.db, ada.id, fault.Kicked.New("be kind")))
		a.mustEvict(playing, fault.Kicked)
		f.ok(f.write("room", playing.leaves(1, "last")))
		a.refuses(waiting, fault.BadTicket)
		equal(f, "the save on joining again", string(a.admit(ada.join("town")).Save.Data), "last")
	})
}

func TestADeletedPlayerIsEvictedAndTheRestOfTheRoomIsSaved(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada, bob := f.server("a", "town"), f.player(), f.player()
		adas, bobs := a.admit(ada.join("town")), a.admit(bob.join("town"))
		f.ok(f.write("room", adas.saves(1, "ada")))
		_, err := f.accounts.DeleteOwn(f.Context(), service.AccountCall[service.DeleteAccountArgs]{Token: ada.token})
		f.ok(err)
		a.mustEvict(adas, fault.AccountDeleted)
		f.ok(f.write("room", adas.leaves(2, "ada"), bobs.saves(2, "bob")))
		bob.hasSave("bob")
		ada.hasSave("")
	})
}
