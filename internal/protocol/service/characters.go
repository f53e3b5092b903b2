package service

import "time"

// The operations on a player's own characters. Each answers with all of them, as they then are.
var (
	ListCharacters  = Call[AccountCall[Empty], CharacterList]{"characters", Gateway}
	CreateCharacter = Call[AccountCall[CreateCharacterArgs], CharacterList]{"create_character", Gateway}
	ChooseCharacter = Call[AccountCall[CharacterArgs], CharacterList]{"choose_character", Gateway}
	DeleteCharacter = Call[AccountCall[CharacterArgs], CharacterList]{"delete_character", Gateway}
)

// CreateCharacterArgs are the arguments of create_character.
type CreateCharacterArgs struct {
	Name string `json:"name" validate:"required,max=256"`
}

// CharacterArgs name one of the caller's characters by its id.
type CharacterArgs struct {
	Character int64 `json:"character" validate:"required"`
}

// NamedCharacter says which character is meant.
type NamedCharacter struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Character is what a player sees of a character of their own.
type Character struct {
	NamedCharacter
	Chosen bool `json:"chosen"`
	// Level is where the character was last saved, or empty.
	Level     string    `json:"level"`
	CreatedAt time.Time `json:"created_at"`
	// SavedAt is zero if the character was never saved.
	SavedAt time.Time `json:"saved_at,omitzero"`
}

// CharacterList holds an account's characters, oldest first.
type CharacterList struct {
	Characters []Character `json:"characters"`
	// Limit is how many the account may have.
	Limit int `json:"limit"`
}

// CharacterExport is a character, with all that it owns by the name of each kind.
type CharacterExport struct {
	Character
	Belongings map[string]any `json:"belongings"`
}
