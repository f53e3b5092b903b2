package fault

import "net/http"

// Codes of friends and parties.
var (
	// TurnedOff: the server's operator has turned this part off. The message names the flag.
	TurnedOff = Kind{"turned_off", http.StatusForbidden}
	// ListFull: a list of friends, requests, blocks or invitations is at its limit. Remove an entry first.
	ListFull = Kind{"list_full", http.StatusConflict}
	// PlayerBlocked: you have blocked that player. Unblock them first.
	PlayerBlocked = Kind{"player_blocked", http.StatusConflict}
	// NotJoinable: that player is not a friend who is in a room that friends may join. Check can_join in the list of friends.
	NotJoinable = Kind{"not_joinable", http.StatusConflict}
	// PartyNotFound: the party has ended, or its code is wrong. Check the code, or ask for an invitation.
	PartyNotFound = Kind{"party_not_found", http.StatusNotFound}
	// PartyFull: the party has no room for another player. One must leave first.
	PartyFull = Kind{"party_full", http.StatusConflict}
	// NotInParty: you, or the player you named, are not in the party. Check its members.
	NotInParty = Kind{"not_in_party", http.StatusConflict}
	// NotLeader: only the party's leader may do that. Ask them, or leave the party.
	NotLeader = Kind{"not_leader", http.StatusForbidden}
)
