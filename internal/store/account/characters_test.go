package account_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
)

func (f *fixture) create(session service.Session, name string) (service.CharacterList, error) {
	return f.CreateCharacter(f.ctx, as(session, service.CreateCharacterArgs{Name: name}))
}

func (f *fixture) created(session service.Session, name string) int64 {
	f.t.Helper()
	list, err := f.create(session, name)
	f.ok(list, err)
	return list.Characters[len(list.Characters)-1].ID
}

func (f *fixture) choose(session service.Session, id int64) (service.CharacterList, error) {
	return f.ChooseCharacter(f.ctx, as(session, service.CharacterArgs{Character: id}))
}

func (f *fixture) drop(session service.Session, id int64) (service.CharacterList, error) {
	return f.DeleteCharacter(f.ctx, as(session, service.CharacterArgs{Character: id}))
}

// hasCharacters checks the names, with a star after the chosen one.
func (f *fixture) hasCharacters(session service.Session, want string) {
	f.t.Helper()
	list, err := f.Characters(f.ctx, as(session, service.Empty{}))
	f.ok(list, err)
	var got []string
	for _, c := range list.Characters {
		got = append(got, c.Name+map[bool]string{true: "*"}[c.Chosen])
	}
	equal(f.t, "the characters", strings.Join(got, " "), want)
}

func TestCharactersAreMadeChosenAndDeleted(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ada := f.session(f.register("Ada"))
		equal(t, "the first character", ada.Character, service.NamedCharacter{ID: ada.Account.ID, Name: "Ada"})
		f.refused(fault.LastCharacter)(f.drop(ada, ada.Character.ID))
		merlin := f.created(ada, "Merlin")
		bo := f.session(f.register("Bo"))
		equal(t, "a new account has a character's id", bo.Account.ID == merlin, false)
		f.refused(fault.CharacterNotFound)(f.choose(bo, merlin))
		f.refused(fault.CharacterNotFound)(f.drop(bo, merlin))
		f.ok(f.choose(ada, ada.Character.ID))
		f.playEnded(ada, "")

		f.ok(f.choose(ada, merlin))
		f.playEnded(ada, fault.CharacterChanged.Code)
		equal(t, "a later login's character", f.session(f.login("ada", secret)).Character.Name, "Merlin")
		f.refused(fault.WrongLogin)(f.login("Merlin", secret))
		f.ok(f.drop(ada, merlin))
		f.hasCharacters(ada, "Ada*")
		equal(t, "an id is given again", f.created(ada, "Merlin") == merlin, false)
	})
}

func TestCharactersAreBoundedInNumberAndByTheDay(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ada := f.session(f.register("Ada"))
		outcomes := atOnce(8, func(i int) error {
			_, err := f.create(ada, fmt.Sprint("twin", i))
			return err
		})
		equal(t, "eight at once", fmt.Sprint(outcomes), "map[ok:4 too_many_characters:4]")
		f.ok(f.drop(ada, ada.Character.ID))
		f.ok(f.drop(ada, f.created(ada, "fifth")))
		wait := f.refused(fault.RateLimited)(f.create(ada, "sixth")).RetryAfter
		equal(t, "the wait", wait, (24 * time.Hour / 5).Seconds())
		f.pass(24 * time.Hour / 5)
		f.created(f.session(f.refresh(ada)), "sixth")

		single := newFixture(t, f.db, account.Config{MaxCharacters: 1})
		single.refused(fault.TooManyCharacters)(single.create(single.session(single.guest("")), "second"))
	})
}

func TestImportedKeysAreOnlyTheFirstCharacters(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.ok(f.Import(f.ctx, strings.NewReader(`{"Cy": {"Password": "b", "Gold": 5}}`), account.ImportOptions{}))
		cy := f.session(f.login("cy", "b"))
		first, _ := f.use(cy)
		f.ok(f.choose(cy, f.created(cy, "Merlin")))
		second, _ := f.use(cy)
		equal(t, "the imported keys", fmt.Sprintf("%s %s, %s %s", first.Character.Name, first.Extra, second.Character.Name, second.Extra), `Cy {"Gold":5}, Merlin `)
	})
}

func TestABanByACharactersNameIsTheAccounts(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ada := f.session(f.register("Ada"))
		merlin := f.created(ada, "Merlin")
		found, err := f.List(f.ctx, account.Filter{Search: "erli"})
		equal(t, "Ada is found", err == nil && len(found) == 1 && found[0].Name == "Ada", true)
		f.refused(fault.AccountNotFound)(f.Delete(f.ctx, "Merlin"))
		f.ok(nil, f.db.Tx(f.ctx, func(tx *database.Tx) error {
			_, err := f.Ban(f.ctx, tx, "merlin", account.Ban{})
			return err
		}))
		f.refused(fault.Banned)(f.create(ada, "Innocent"))
		f.refused(fault.Banned)(f.choose(ada, merlin))
		f.refused(fault.Banned)(f.drop(ada, merlin))
	})
}

func TestBelongingsAreExportedAndRemovedWithTheirOwner(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		var calls []string
		noting := func(what string) func(context.Context, *database.Tx, int64) error {
			return func(_ context.Context, _ *database.Tx, id int64) error {
				calls = append(calls, fmt.Sprint(what, id))
				return nil
			}
		}
		doubled := func(_ context.Context, _ database.Querier, id int64) (any, error) { return 2 * id, nil }
		play := belongings.Play()
		play.OfCharacter = append(play.OfCharacter, account.Belonging{Name: "pets", Export: doubled, Remove: noting("pets")})
		play.OfAccount = append(play.OfAccount, account.Belonging{Name: "pals", Export: doubled, Remove: noting("pals"), Switch: noting("switch")})
		f.Store = account.NewStore(f.db, account.Config{Play: play, Now: f.now})
		guest := f.session(f.guest(""))
		f.ok(f.choose(guest, f.created(guest, "Two")))
		f.ok(f.drop(guest, f.created(guest, "Three")))

		export, err := f.Export(f.ctx, as(guest, service.Empty{}))
		f.ok(export, err)
		equal(t, "the export", fmt.Sprint(export.Belongings["pals"], len(export.Characters), export.Characters[1].Belongings["pets"]), "2 2 4")
		f.ok(f.DeleteOwn(f.ctx, as(guest, service.DeleteAccountArgs{})))
		if want := []string{"switch1", "pets3", "pals1", "pets1", "pets2"}; !slices.Equal(calls, want) {
			t.Errorf("got %v, want %v", calls, want)
		}
		equal(t, "the characters left", f.count("characters"), 0)
	})
}

// These are the statements of 0.1.0, whose authservers go on running for a while after the migration.
func TestWhatAnOldAuthserverMakesOrRenamesGetsItsCharacter(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.created(f.session(f.register("Ada")), "Merlin")
		for i, want := range []string{"Bo", "Merlin#4"} {
			name, _, _ := strings.Cut(want, "#")
			f.ok(f.db.Exec(f.ctx, `INSERT INTO accounts (name, name_key, password_hash, device_key, created_at, seen_at)
				SELECT $1, $2, password_hash, device_key, 0, 0 FROM accounts WHERE id = 1`, name, strings.ToLower(name)))
			if i == 0 {
				f.ok(f.Show(f.ctx, name))
				equal(t, "the characters after an operator's look", f.count("characters"), 3)
			}
			equal(t, "the character", f.session(f.login(name, secret)).Character, service.NamedCharacter{ID: int64(3 + i), Name: want})
		}
		f.ok(f.db.Exec(f.ctx, `UPDATE accounts SET name = 'Cy', name_key = 'cy' WHERE name = 'Bo'`))
		f.hasCharacters(f.session(f.login("Cy", secret)), "Cy*")
	})
}
