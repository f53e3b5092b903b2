package fault

import "net/http"

// Codes of matchmaking.
var (
	// NoQueue: the level has no TickhallMatch node. Add one to its scene, and export the level.
	NoQueue = Kind{"no_queue", http.StatusNotFound}
	// PartyTooLarge: the party has more players than one team of the level. Search with fewer.
	PartyTooLarge = Kind{"party_too_large", http.StatusConflict}
	// PlayerOffline: a player who must be online for this is not. Wait for them, or go on without them.
	PlayerOffline = Kind{"player_offline", http.StatusConflict}
	// SearchEnded: the search for a match could not go on, as when its party changed. The message says why. Search again.
	SearchEnded = Kind{"search_ended", http.StatusConflict}
)
