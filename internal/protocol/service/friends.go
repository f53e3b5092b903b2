package service

// The operations on friends, presence and blocks. All are safe to repeat.
var (
	Friends      = Call[AccountCall[Empty], FriendList]{"friends", Gateway}
	AddFriend    = Call[AccountCall[PlayerArgs], Empty]{"add_friend", Gateway}
	RemoveFriend = Call[AccountCall[PlayerArgs], Empty]{"remove_friend", Gateway}
	JoinFriend   = Call[AccountCall[JoinFriendArgs], HeldRoom]{"join_friend", Gateway}
	SetPresence  = Call[AccountCall[PresenceArgs], Empty]{"set_presence", Gateway}
	Blocks       = Call[AccountCall[Empty], BlockList]{"blocks", Gateway}
	Block        = Call[AccountCall[PlayerArgs], Empty]{"block", Gateway}
	Unblock      = Call[AccountCall[PlayerArgs], Empty]{"unblock", Gateway}
)

// The kinds of push about friends.
const (
	// PushFriends says that the FriendList has changed.
	PushFriends = "friends.changed"
	// PushPresence has one Friend.
	PushPresence = "friends.presence"
)

// PlayerArgs name another player, by their account's name or a character's.
type PlayerArgs struct {
	Name string `json:"name" validate:"required,max=256"`
}

// JoinFriendArgs are the arguments of join_friend.
type JoinFriendArgs struct {
	PlayerArgs
	GameVersion string `json:"game_version,omitempty" validate:"max=64"`
}

// PresenceArgs leave as it is what they do not state.
type PresenceArgs struct {
	Status *string `json:"status,omitempty" validate:"omitnil,max=128"`
	Hidden *bool   `json:"hidden,omitempty"`
}

// NamedAccount is another player.
type NamedAccount struct {
	Account int64  `json:"account"`
	Name    string `json:"name"`
}

// Friend is a friend and their presence. One who hides looks like one who is offline.
type Friend struct {
	NamedAccount
	Online bool `json:"online"`
	// CharacterName is the name of the character that they play.
	CharacterName string `json:"character_name"`
	Level         string `json:"level"`
	Status        string `json:"status"`
	CanJoin       bool   `json:"can_join"`
}

// FriendList is a player's friends, their requests, and their own presence.
type FriendList struct {
	Friends  []Friend       `json:"friends"`
	Incoming []NamedAccount `json:"incoming"`
	Outgoing []NamedAccount `json:"outgoing"`
	Status   string         `json:"status"`
	Hidden   bool           `json:"hidden"`
}

// BlockList is those whom a player has blocked.
type BlockList struct {
	Blocked []NamedAccount `json:"blocked"`
}
