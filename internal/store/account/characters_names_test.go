package account_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
)

func TestAccountsAndCharactersShareOneSpaceOfNames(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ada, bo, guest := f.session(f.register("Ada")), f.session(f.register("Bo")), f.session(f.guest(""))
		f.created(ada, "Zoë")
		f.ok(f.drop(ada, ada.Character.ID))
		f.ok(nil, f.Reserve(f.ctx, []string{"admin"}))
		for name, kind := range map[string]fault.Kind{
			"ZOË": fault.NameTaken, "ada": fault.NameTaken, "BO": fault.NameTaken, "Admin": fault.NameReserved,
			"Guest-1": fault.NameReserved, "a b": fault.BadName, "x\x00y": fault.BadName, "\xff\xfe": fault.BadName,
		} {
			f.refused(kind)(f.create(bo, name))
		}
		f.refused(fault.NameTaken)(f.register("zoë"))
		f.refused(fault.NameTaken)(f.Create(f.ctx, "zoë", secret, false))
		f.refused(fault.NameTaken)(f.Rename(f.ctx, "Bo", "zoë"))
		f.refused(fault.NameTaken)(f.UpgradeGuest(f.ctx, as(guest, service.Credentials{Username: "zoë", Password: secret})))
		report, err := f.Import(f.ctx, strings.NewReader(`{"ZOË": {"Password": "a"}, "Cy": {"Password": "b", "Gold": 5}}`), account.ImportOptions{})
		f.ok(report, err)
		equal(t, "the collisions", fmt.Sprint(report.Collisions), "[{ZOË 1 Zoë}]")
		f.refused(fault.NameTaken)(f.create(bo, "cy"))
		equal(t, "the accounts", f.count("accounts"), 4)
		f.created(ada, "Ada")
		f.hasCharacters(ada, "Zoë* Ada")
	})
}

func TestOfRivalsForANameOneWins(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		for round := range 10 {
			// With no first character, only the account's own row takes the new name.
			renamed, maker := f.session(f.guest("")), f.session(f.guest(""))
			f.created(renamed, fmt.Sprint("other", round))
			f.ok(f.drop(renamed, renamed.Character.ID))
			name := fmt.Sprint("prize", round)
			outcomes := atOnce(2+round%2, func(i int) (err error) {
				switch i {
				case 0:
					_, err = f.Rename(f.ctx, renamed.Account.Name, name)
				case 1:
					_, err = f.create(maker, name)
				default:
					_, err = f.register(name)
				}
				return err
			})
			if outcomes["ok"] != 1 || outcomes["name_taken"] != 1+round%2 {
				t.Fatalf("round %d gave %v", round, outcomes)
			}
		}
	})
}

func TestTheFirstCharacterFollowsItsAccountsName(t *testing.T) {
	each(t, func(_ *testing.T, f *fixture) {
		upgrade := func(guest service.Session, name string) service.Session {
			return f.session(f.UpgradeGuest(f.ctx, as(guest, service.Credentials{Username: name, Password: secret})))
		}
		ada := upgrade(f.session(f.guest("")), "Ada")
		f.hasCharacters(ada, "Ada*")
		f.ok(f.Rename(f.ctx, "ada", "ADA"))
		f.hasCharacters(ada, "ADA*")

		guest := f.session(f.guest(""))
		merlin := f.created(guest, "Merlin")
		owner := upgrade(guest, "merlin")
		f.hasCharacters(owner, guest.Account.Name+"* Merlin")
		f.ok(f.drop(owner, merlin))
		f.hasCharacters(owner, "merlin*")
	})
}
