package service

// The operations on parties. All are safe to repeat.
var (
	OwnParty       = Call[AccountCall[Empty], PartyState]{"party", Gateway}
	CreateParty    = Call[AccountCall[Empty], Empty]{"create_party", Gateway}
	InviteToParty  = Call[AccountCall[PlayerArgs], Empty]{"invite_to_party", Gateway}
	AcceptParty    = Call[AccountCall[PartyArgs], Empty]{"accept_party", Gateway}
	DeclineParty   = Call[AccountCall[PartyArgs], Empty]{"decline_party", Gateway}
	EnterParty     = Call[AccountCall[PartyCodeArgs], Empty]{"enter_party", Gateway}
	LeaveParty     = Call[AccountCall[Empty], Empty]{"leave_party", Gateway}
	KickFromParty  = Call[AccountCall[PlayerArgs], Empty]{"kick_from_party", Gateway}
	PromoteInParty = Call[AccountCall[PlayerArgs], Empty]{"promote_in_party", Gateway}
	JoinAsParty    = Call[AccountCall[JoinAsPartyArgs], HeldRoom]{"join_as_party", Gateway}
)

// The kinds of push about parties.
const (
	// PushParty says that the PartyState has changed.
	PushParty = "party.changed"
	// PushPartyRoom has the HeldRoom to which the leader takes the party.
	PushPartyRoom = "party.room"
)

// PartyArgs name the party of an invitation.
type PartyArgs struct {
	Party int64 `json:"party" validate:"required"`
}

// PartyCodeArgs are the arguments of enter_party.
type PartyCodeArgs struct {
	Code string `json:"code" validate:"required,max=32"`
}

// JoinAsPartyArgs are those of a join.
type JoinAsPartyArgs struct {
	JoinRequest
	// Attempt is random, and the same in a repeat, which then leads to the same room.
	Attempt string `json:"attempt" validate:"required,alphanum,max=64"`
}

// PartyState is a player's party, whose ID is zero if they have none, and their invitations to others.
type PartyState struct {
	ID      int64         `json:"id"`
	Code    string        `json:"code"`
	Members []PartyMember `json:"members"`
	// Room is where the leader last took the party.
	Room        *HeldRoom         `json:"room,omitempty"`
	Invitations []PartyInvitation `json:"invitations"`
}

// PartyMember has the name of the character that they play.
type PartyMember struct {
	NamedAccount
	Online bool `json:"online"`
	Leader bool `json:"leader"`
}

// PartyInvitation tells only who invites.
type PartyInvitation struct {
	Party int64  `json:"party"`
	From  string `json:"from"`
	// ExpiresAt is in seconds since the Unix epoch. Its fraction tells an invitation from an earlier one.
	ExpiresAt float64 `json:"expires_at"`
}
