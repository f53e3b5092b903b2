package directory_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/saves"
)

func (p player) createCharacter(name string) int64 {
	p.f.Helper()
	list, err := p.f.accounts.CreateCharacter(p.f.Context(), service.AccountCall[service.CreateCharacterArgs]{
		Token: p.token, Args: service.CreateCharacterArgs{Name: name},
	})
	p.f.ok(err)
	return list.Characters[len(list.Characters)-1].ID
}

func (p player) about(character int64) service.AccountCall[service.CharacterArgs] {
	return service.AccountCall[service.CharacterArgs]{Token: p.token, Args: service.CharacterArgs{Character: character}}
}

func (p player) chooseCharacter(id int64) {
	p.f.Helper()
	_, err := p.f.accounts.ChooseCharacter(p.f.Context(), p.about(id))
	p.f.ok(err)
}

func (p player) deleteCharacter(id int64) error {
	_, err := p.f.accounts.DeleteCharacter(p.f.Context(), p.about(id))
	return err
}

func (f *fixture) characterHas(id int64, want string) {
	f.Helper()
	stored, _, err := saves.ReadOf(f.Context(), f.db, id)
	f.ok(err)
	equal(f, "the character's save", string(stored.Data), want)
}

func TestEachCharacterKeepsItsSaveAndItsLevel(t *testing.T) {
	onEachDatabase(t, directory.Config{StartLevel: "town"}, func(f *fixture) {
		game, ada := f.server("a", "town", "cave"), f.player()
		merlin := ada.createCharacter("Merlin")
		first := game.admit(ada.join("cave"))
		ada.chooseCharacter(merlin)
		game.mustEvict(first, fault.CharacterChanged)
		ticket := ada.join("")
		game.mustWait(ticket)
		// The last save comes after the choice, and is still the first character's.
		f.ok(f.write("cave", first.leaves(1, "first")))
		second := game.admit(ticket)
		equal(f, "the player", second.Player.Name+" in "+second.Room.Level+" with "+string(second.Save.Data), "Merlin in town with ")
		equal(f, "the ids", [2]int64{second.Player.ID, second.Player.Character}, [2]int64{ada.id, merlin})
		f.refused(f.write("cave", first.saves(2, "late")), fault.LeaseLost)
		f.ok(f.write("town", second.leaves(1, "second")))

		again := game.admit(ada.ask(service.JoinRequest{Character: ada.id}))
		equal(f, "the first, by a join", again.Room.Level+" with "+string(again.Save.Data), "cave with first")
		f.characterHas(merlin, "second")
		export, err := f.accounts.Export(f.Context(), service.AccountCall[service.Empty]{Token: ada.token})
		f.ok(err)
		text, err := json.Marshal(export)
		f.ok(err)
		// They are "first" and "second", in base64.
		equal(f, "the exported saves", [2]int{strings.Count(string(text), "Zmlyc3Q="), strings.Count(string(text), "c2Vjb25k")}, [2]int{2, 1})
		_, err = f.accounts.Delete(f.Context(), again.Player.Name)
		f.ok(err)
		equal(f, "the rows left", f.count("characters")+f.count("saves")+f.count("shelved_saves"), 0)
	})
}

func TestAnotherDevicesChoiceEndsPortalsRejoinsAndTheSeatInAMatch(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		game, ada := f.server("a", "town", "cave"), f.player()
		merlin := ada.createCharacter("Merlin")
		playing := game.admit(ada.ask(service.JoinRequest{Level: "town", Client: "desktop"}))
		game.runs(service.RoomStatus{ID: playing.Room.ID, Players: 1, Locked: true})
		portal := service.TransferRequest{Leases: []service.Lease{playing.lease}, Destination: service.Destination{Level: "cave"}}
		tickets, err := f.places.Transfer(f.Context(), portal)
		f.ok(err)
		back := service.JoinRequest{Room: playing.Room.ID, Client: "restarted"}
		ada.chooseCharacter(ada.id)
		seatTicket := ada.ask(back)

		ada.chooseCharacter(merlin)
		game.refuses(tickets[0], fault.BadTicket)
		game.refuses(seatTicket, fault.BadTicket)
		_, err = f.places.Transfer(f.Context(), portal)
		f.refused(err, fault.LeaseLost)
		ada.isRefused(back, fault.RoomLocked)
		f.ok(f.write("town", playing.leaves(1, "first")))
		ada.isRefused(service.JoinRequest{Level: "town", Client: "desktop", Rejoin: true, Character: ada.id}, fault.CharacterChanged)
		ada.isRefused(service.JoinRequest{Level: "town", Character: f.player().id}, fault.CharacterNotFound)
	})
}

func TestACharacterIsDeletedOnlyOnceNoServerHasItsSave(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		doomed, ada := f.server("a", "town"), f.player()
		merlin, idle := ada.createCharacter("Merlin"), ada.createCharacter("Idle")
		f.ok(f.write("1", doomed.admit(ada.join("town")).leaves(1, "first")))
		ada.chooseCharacter(merlin)
		playing := doomed.admit(ada.join("town"))
		f.refused(ada.deleteCharacter(merlin), fault.CharacterInUse)
		f.ok(ada.deleteCharacter(idle))
		equal(f, "the evictions", len(doomed.orders().Evictions), 0)
		f.ok(f.write("2", playing.saves(1, "second")))

		f.pass(10 * time.Minute)
		other := f.server("b", "town")
		f.refused(ada.deleteCharacter(merlin), fault.CharacterInUse)
		f.pass(2*time.Minute, other)
		f.ok(ada.deleteCharacter(merlin))
		f.refused(f.write("2", playing.saves(2, "late")), fault.LeaseLost)
		equal(f, "the first's save", string(other.admit(ada.join("town")).Save.Data), "first")
		equal(f, "the shelved saves", f.count("shelved_saves"), 0)
	})
}
