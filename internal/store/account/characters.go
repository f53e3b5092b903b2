package account

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// creationWindow is the time in which an account may make as many characters as it may have.
// It bounds what deleting and making them anew gains from a game's gifts to newcomers.
const creationWindow = 24 * time.Hour

// Characters lists the caller's characters.
func (s *Store) Characters(ctx context.Context, call service.AccountCall[service.Empty]) (service.CharacterList, error) {
	who, err := Authenticate(ctx, s.db, call.Token, s.now())
	if err != nil {
		return service.CharacterList{}, err
	}
	return s.characterList(ctx, s.db, who.ID)
}

// CreateCharacter adds a character, and does not choose it.
func (s *Store) CreateCharacter(ctx context.Context, call service.AccountCall[service.CreateCharacterArgs]) (service.CharacterList, error) {
	name := call.Args.Name
	return s.changeCharacters(ctx, call.Token, func(tx *database.Tx, who Identity) error {
		if err := s.checkNewCharacter(ctx, tx, who, name); err != nil {
			return err
		}
		if err := claimName(ctx, tx, who.ID, name); err != nil {
			return err
		}
		id, err := tx.TakeID(ctx, "accounts")
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO characters (id, account_id, name, name_key, chosen, created_at) VALUES ($1, $2, $3, $4, FALSE, $5)`,
			id, who.ID, name, names.Key(name), s.now().UnixMicro())
		if database.IsUniqueViolation(err) {
			return nameTaken(name)
		}
		if err != nil || call.Address == "" {
			return err
		}
		return s.chargeCreation(ctx, tx, who.ID)
	})
}

// ChooseCharacter makes the caller's account play as one of its characters, on every device.
func (s *Store) ChooseCharacter(ctx context.Context, call service.AccountCall[service.CharacterArgs]) (service.CharacterList, error) {
	return s.changeCharacters(ctx, call.Token, func(tx *database.Tx, who Identity) error {
		_, err := s.config.Play.Choose(ctx, tx, who, call.Args.Character)
		return err
	})
}

// DeleteCharacter deletes one of the caller's characters, with all that it owns.
func (s *Store) DeleteCharacter(ctx context.Context, call service.AccountCall[service.CharacterArgs]) (service.CharacterList, error) {
	return s.changeCharacters(ctx, call.Token, func(tx *database.Tx, who Identity) error {
		doomed, err := ownCharacter(ctx, tx, who, call.Args.Character)
		if err != nil {
			return err
		}
		return s.removeCharacter(ctx, tx, who, doomed)
	})
}

// changeCharacters holds the account, as every change to its characters must.
func (s *Store) changeCharacters(ctx context.Context, token string, change func(*database.Tx, Identity) error) (service.CharacterList, error) {
	return transact(ctx, s.db, func(tx *database.Tx) (service.CharacterList, error) {
		who, err := Authenticate(ctx, tx, token, s.now())
		if err == nil {
			err = change(tx, who)
		}
		if err != nil {
			return service.CharacterList{}, err
		}
		return s.characterList(ctx, tx, who.ID)
	})
}

func (s *Store) checkNewCharacter(ctx context.Context, tx *database.Tx, who Identity, name string) error {
	var count int
	var reserved bool
	err := tx.QueryRow(ctx, `SELECT count(*), EXISTS (SELECT 1 FROM reserved_names WHERE name_key = $2) FROM characters WHERE account_id = $1`,
		who.ID, names.Key(name)).Scan(&count, &reserved)
	switch {
	case err != nil:
		return err
	case s.config.MaxCharacters == 1:
		return fault.TooManyCharacters.New("this server allows one character for each account")
	case count >= s.config.MaxCharacters:
		return fault.TooManyCharacters.New("an account can have %d characters; delete one first", s.config.MaxCharacters)
	case reserved && names.Key(name) != names.Key(who.Name):
		return nameReserved(name)
	}
	return names.Check(name)
}

func (s *Store) chargeCreation(ctx context.Context, tx *database.Tx, account int64) error {
	forgiven, err := database.Column[int64](tx.QueryRow(ctx, `SELECT creations_forgiven_at FROM accounts WHERE id = $1`, account))
	if err != nil {
		return err
	}
	now := s.now().UnixMicro()
	forgiven = max(forgiven, now) + creationWindow.Microseconds()/int64(s.config.MaxCharacters)
	if wait := time.Duration(forgiven-now)*time.Microsecond - creationWindow; wait > 0 {
		wait = (wait + time.Minute - 1).Truncate(time.Minute)
		return fault.RateLimited.New("an account can make %d characters a day; try again in %d minutes", s.config.MaxCharacters, wait/time.Minute).After(wait)
	}
	_, err = tx.Exec(ctx, `UPDATE accounts SET creations_forgiven_at = $2 WHERE id = $1`, account, forgiven)
	return err
}

func ownCharacter(ctx context.Context, q database.Querier, who Identity, id int64) (character.Character, error) {
	own, err := character.Get(ctx, q, id)
	if fault.CharacterNotFound.Is(err) || err == nil && own.Account != who.ID {
		err = fault.CharacterNotFound.New("this account has no character with the id %d; it may have been deleted", id)
	}
	return own, err
}

// Choose makes an account that tx holds play as one of its characters. If that is a change, it ends the
// account's play and voids its tickets, so whoever is in a room or on the way to one is the chosen character.
func (p Play) Choose(ctx context.Context, tx *database.Tx, who Identity, id int64) (Identity, error) {
	if id == who.Character.ID {
		return who, nil
	}
	var err error
	if who.Character, err = ownCharacter(ctx, tx, who, id); err != nil {
		return who, err
	}
	if _, err := tx.Exec(ctx, `UPDATE characters SET chosen = (id = $2) WHERE account_id = $1`, who.ID, id); err != nil {
		return who, err
	}
	for _, b := range p.OfAccount {
		if b.Switch == nil {
			continue
		}
		if err := b.Switch(ctx, tx, who.ID); err != nil {
			return who, err
		}
	}
	return who, p.End(ctx, tx, who.ID, fault.CharacterChanged.New("this account now plays as %s", who.Character.Name))
}

func (s *Store) removeCharacter(ctx context.Context, tx *database.Tx, who Identity, doomed character.Character) error {
	if doomed.ID == who.Character.ID {
		heir, err := database.Column[int64](tx.QueryRow(ctx, `SELECT coalesce(min(id), 0) FROM characters WHERE account_id = $1 AND id <> $2`, who.ID, doomed.ID))
		if err != nil {
			return err
		}
		if heir == 0 {
			return fault.LastCharacter.New("%s is this account's only character; create another first", doomed.Name)
		}
		if _, err := s.config.Play.Choose(ctx, tx, who, heir); err != nil {
			return err
		}
	}
	if err := s.config.Play.ShelveSave(ctx, tx, doomed); err != nil {
		return err
	}
	if err := s.eraseCharacter(ctx, tx, doomed.ID); err != nil {
		return err
	}
	return nameFirstCharacter(ctx, tx, who.ID, who.Name)
}

func (s *Store) eraseCharacter(ctx context.Context, tx *database.Tx, id int64) error {
	if err := removeAll(ctx, tx, s.config.Play.OfCharacter, id); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM characters WHERE id = $1`, id)
	return err
}

func (s *Store) characterList(ctx context.Context, q database.Querier, account int64) (service.CharacterList, error) {
	all, err := character.List(ctx, q, account)
	return service.CharacterList{Characters: all, Limit: s.config.MaxCharacters}, err
}
