package fault

import "net/http"

// Codes of characters.
var (
	// CharacterNotFound: no character has that name or id, or it is not one of yours.
	CharacterNotFound = Kind{"character_not_found", http.StatusNotFound}
	// TooManyCharacters: the account has as many characters as --max-characters allows. Delete one first.
	TooManyCharacters = Kind{"too_many_characters", http.StatusConflict}
	// LastCharacter: an account keeps at least one character. Create another first, or delete the account.
	LastCharacter = Kind{"last_character", http.StatusConflict}
	// CharacterInUse: the character is in a room, so it cannot be deleted or have its save mended. Leave the room first.
	CharacterInUse = Kind{"character_in_use", http.StatusConflict}
	// CharacterChanged: the account chose another character, perhaps on another device, which ended this one's play.
	CharacterChanged = Kind{"character_changed", http.StatusConflict}
)
