package savefile

import "github.com/tickhall/tickhall/internal/protocol/variant"

// Parts is a save in play, as encoded parts. A part is open once Go rules hold a pointer to it.
type Parts interface {
	Keys() []string
	OpenKeys() []string
	// OnOpen sets the function that hears of each part that is opened.
	OnOpen(hook func(key string))
	// Get returns no bytes for a part that the save lacks.
	Get(key string) (variant.Raw, error)
	// Set removes the part if there are no bytes. It fails if an open part's type does not fit.
	Set(key string, part variant.Raw) error
}
