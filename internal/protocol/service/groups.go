package service

// ReadGroups returns the groups of those players whose groups have changed. Orders.Regrouped says when to ask.
var ReadGroups = Call[GroupsRequest, GroupsReply]{"groups", GameServer}

// Groups is what a room knows of a player's ties to others.
type Groups struct {
	// Party is zero for none.
	Party       int64 `json:"party,omitempty"`
	PartyLeader bool  `json:"party_leader,omitempty"`
	// Guild is that of the character that the account plays, or zero.
	Guild     int64  `json:"guild,omitempty"`
	GuildName string `json:"guild_name,omitempty"`
	GuildRole string `json:"guild_role,omitempty"`
	// MutedUntil is in microseconds since the Unix epoch, and MuteMessage is what the player is told until then.
	MutedUntil  int64  `json:"muted_until,omitempty"`
	MuteMessage string `json:"mute_message,omitempty"`
	// Blocked are the accounts that the player has blocked, in order.
	Blocked []int64 `json:"blocked,omitempty"`
	// Friends are accounts too, in order.
	Friends []int64 `json:"friends,omitempty"`
}

// GroupsRequest asks what has changed for some accounts after a cursor.
type GroupsRequest struct {
	Accounts []int64 `json:"accounts"`
	After    int64   `json:"after"`
}

// GroupsReply is at least as new as Cursor.
type GroupsReply struct {
	Changed map[int64]Groups `json:"changed,omitempty"`
	Cursor  int64            `json:"cursor"`
}
