package guilds_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/guilds"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestInvitationsAndRequestsLeadInUpToTheCap(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, cy, di, ed := w.player("ada"), w.player("bo"), w.player("cy"), w.player("di"), w.player("ed")
		w.guild("Night Owls", ada)
		owls := ada.state().ID
		w.Refused(fault.InvitationNotFound, bo.accept(owls))
		w.must(ada.invite, "BO")
		w.must(cy.join, "night  owls")
		bo.wasTold(true)
		di.wasTold(false)
		ada.sees("ada owner, cy asks, bo is invited")
		bo.sees("ada invites to Night Owls")
		cy.sees("asked Night Owls")
		w.Refused(fault.InvitationNotFound, cy.accept(owls))

		testkit.Must(t, bo.accept(owls))
		testkit.Must(t, bo.accept(owls))
		bo.sees("ada owner, bo member")
		w.must(ada.invite, "cy")
		cy.wasTold(true)
		w.Refused(fault.AlreadyInGuild, cy.create("Larks"))

		w.must(ada.invite, "di")
		w.must(ada.invite, "ed")
		w.must(di.join, "Night Owls")
		w.Refused(fault.GuildFull, ed.accept(owls))
		testkit.Must(t, ed.decline(owls))
		w.Refused(fault.GuildFull, ed.join("Night Owls"))
		ada.sees("ada owner, bo member, cy member, di member")

		w.must(di.leave, "")
		w.must(ada.invite, "ed")
		w.Pass(7 * 24 * time.Hour)
		ed.sees("")
		w.Refused(fault.InvitationNotFound, ed.accept(owls))

		for i := 0; ; i++ {
			if err := ada.invite("ed"); err != nil || i == 1000 {
				w.Refused(fault.RateLimited, err)
				break
			}
		}
		w.must(bo.leave, "")
	})
}

func TestOnlyAnOwnerRaisesARoleAndTheLastOneStays(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, cy, di, ed := w.player("ada"), w.player("bo"), w.player("cy"), w.player("di"), w.player("ed")
		w.guild("Owls", ada, bo, cy)
		w.guild("Larks", di)
		w.must(ada.setRole, "bo officer")
		for _, err := range []error{
			cy.setRole("cy officer"), cy.setRole("cy owner"), cy.setRole("bo member"), cy.invite("ed"), cy.kick("bo"), cy.disband(""),
			bo.setRole("bo owner"), bo.setRole("cy officer"), bo.setRole("ada member"), bo.kick("ada"), bo.disband(""),
		} {
			w.Refused(fault.RoleTooLow, err)
		}
		w.Refused(fault.NotInGuild, di.setRole("cy owner"))
		w.Refused(fault.NotInGuild, ed.setRole("ed owner"))
		w.Refused(fault.BadRequest, ada.setRole("bo king"))
		w.Refused(fault.LastOwner, ada.leave(""))
		w.Refused(fault.LastOwner, ada.setRole("ada member"))
		w.must(di.kick, "cy")
		cy.sees("ada owner, bo officer, cy member")

		w.must(bo.invite, "ed")
		w.must(bo.kick, "cy")
		w.must(bo.setRole, "bo member")
		ed.sees("")
		w.must(ada.setRole, "bo owner")
		w.must(ada.leave, "")
		bo.sees("bo owner")

		want := service.Groups{Guild: bo.state().ID, GuildName: "Owls", GuildRole: "owner"}
		for reader, want := range map[groups.Reader]service.Groups{{}: want, {NoGuilds: true}: {}} {
			if got, err := reader.Read(t.Context(), w.DB, bo.Account); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("with %+v a room learns %+v, %v", reader, got, err)
			}
		}
		bo.Pushes("")
		bo.Choose(bo.Account)
		bo.wasTold(true)
		bo.sees("")
		if got, err := (groups.Reader{}).Read(t.Context(), w.DB, bo.Account); err != nil || got.Guild != 0 {
			t.Errorf("of another character a room learns %+v, %v", got, err)
		}
	})
}

func TestDeletingTheLastOwnerFindsAnHeirAndANameComesBackWithANewID(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, cy, di, ed := w.player("ada"), w.player("bo"), w.player("cy"), w.player("di"), w.player("ed")
		w.guild("Owls", ada, bo, cy, di)
		old := ada.state().ID
		w.must(ada.setRole, "di officer")
		w.must(ada.invite, "ada")
		if export := ada.Export(); !strings.Contains(export, `"name":"Owls","role":"owner"`) {
			t.Errorf("the export is %s", export)
		}
		bo.Pushes("")
		testkit.Must(t, ada.DeleteCharacter())
		bo.wasTold(true)
		if w.Count(fmt.Sprintf(`guild_members WHERE role = 'owner' AND character_id = %d`, di.Character)) != 1 {
			t.Fatal("the officer did not inherit")
		}
		testkit.Must(t, di.DeleteAccount())
		if w.Count(fmt.Sprintf(`guild_members WHERE role = 'owner' AND character_id = %d`, bo.Character)) != 1 {
			t.Fatal("the oldest member did not inherit")
		}
		// As an authserver of 0.1.0 does it.
		w.Exec(`DELETE FROM accounts WHERE id = $1`, bo.Account)
		cy.state()
		cy.sees("cy owner")

		w.must(cy.invite, "ed")
		if export := ed.Export(); !strings.Contains(export, `"name":"Owls","from":"cy"`) {
			t.Errorf("the export is %s", export)
		}
		testkit.Must(t, cy.DeleteAccount())
		if rows := w.Count("guilds") + w.Count("guild_members") + w.Count("guild_offers"); rows != 0 {
			t.Errorf("%d rows are left", rows)
		}
		w.guild("Owls", ed)
		if ed.state().ID == old {
			t.Error("the new guild has the old one's id")
		}
	})
}

func TestABlockedPlayersOffersNeverShowAndLookLikeAnyOthers(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo, pest := w.player("ada"), w.player("bo"), w.player("pest")
		ada.Block(pest.Player)
		w.guild("Pests", pest, bo)
		w.must(pest.invite, "ada")
		pest.sees("pest owner, bo member, ada is invited")
		ada.sees("")
		w.Refused(fault.InvitationNotFound, ada.accept(pest.state().ID))
		if export := ada.Export(); strings.Contains(export, "Pests") {
			t.Errorf("the export is %s", export)
		}
		w.must(pest.kick, "ada")
		ada.wasTold(false)

		w.must(pest.setRole, "bo officer")
		w.must(bo.invite, "ada")
		w.must(pest.invite, "ada")
		ada.sees("bo invites to Pests")
		w.must(pest.disband, "")

		w.guild("Owls", ada, bo)
		w.must(ada.setRole, "bo officer")
		ada.Pushes("")
		w.must(pest.join, "Owls")
		pest.sees("asked Owls")
		ada.sees("ada owner, bo officer")
		bo.sees("ada owner, bo officer, pest asks")
		testkit.Must(t, pest.decline(ada.state().ID))
		ada.wasTold(false)
	})
}

func TestNamesAreUniqueInEverySpellingAndASearchIsOnlyText(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo := w.player("ada"), w.player("bo")
		w.guild(" Dragon's   Den ", ada)
		testkit.Must(t, w.Accounts.Reserve(t.Context(), []string{"staff"}))
		for name, kind := range map[string]fault.Kind{
			"DRAGON’S den": fault.NameTaken, "Staff": fault.NameReserved, "x": fault.BadName, "[b]bold": fault.BadName, "a\x00b": fault.BadName,
			"a\xffb": fault.BadName, "Drаgons": fault.BadName, strings.Repeat("a", 33): fault.BadName,
		} {
			w.Refused(kind, bo.create(name))
		}
		w.Refused(fault.GuildNotFound, bo.join("a\x00\xff"))
		w.Refused(fault.CharacterNotFound, ada.invite("a\x00\xff"))
		w.guild("Den", bo)
		for text, want := range map[string]string{"": "Den,Dragon's Den,", "DEN": "Den,Dragon's Den,", "n's d": "Dragon's Den,", "%": "", "D_n": "", "\x00\xff": ""} {
			found, err := guilds.List(t.Context(), w.DB, text, 10)
			got := ""
			for _, guild := range found {
				got += strings.Repeat(guild.Name+",", guild.Size)
			}
			if err != nil || got != want {
				t.Errorf("%q finds %q, %v", text, got, err)
			}
		}
	})
}

func TestOpenInvitationsAndRequestsAreLimited(t *testing.T) {
	each(t, func(t *testing.T, w world) {
		ada, bo := w.player("ada"), w.player("bo")
		w.guild("Owls", ada)
		for i := range 50 {
			other := w.player(fmt.Sprint("p", i))
			if i <= 10 {
				w.guild(other.Name, other)
			}
			if i < 10 {
				w.must(bo.join, other.Name)
			}
			testkit.Must(t, ada.invite(other.Name))
		}
		w.must(ada.invite, "p49")
		w.Refused(fault.ListFull, ada.invite("bo"))
		w.Refused(fault.ListFull, bo.join("p10"))
		w.must(ada.kick, "p49")
		w.must(ada.invite, "bo")
		w.must(bo.join, "Owls")
		bo.sees("ada owner, bo member")
	})
}
