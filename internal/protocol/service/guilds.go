package service

// The operations on guilds. Each is safe to repeat.
var (
	OwnGuild      = Call[AccountCall[Empty], GuildState]{"guild", Gateway}
	SearchGuilds  = Call[AccountCall[GuildSearchArgs], GuildList]{"search_guilds", Gateway}
	CreateGuild   = Call[AccountCall[GuildNameArgs], Empty]{"create_guild", Gateway}
	JoinGuild     = Call[AccountCall[GuildNameArgs], Empty]{"join_guild", Gateway}
	AcceptGuild   = Call[AccountCall[GuildIDArgs], Empty]{"accept_guild", Gateway}
	DeclineGuild  = Call[AccountCall[GuildIDArgs], Empty]{"decline_guild", Gateway}
	LeaveGuild    = Call[AccountCall[Empty], Empty]{"leave_guild", Gateway}
	DisbandGuild  = Call[AccountCall[Empty], Empty]{"disband_guild", Gateway}
	InviteToGuild = Call[AccountCall[GuildNameArgs], Empty]{"invite_to_guild", Gateway}
	KickFromGuild = Call[AccountCall[GuildNameArgs], Empty]{"kick_from_guild", Gateway}
	SetGuildRole  = Call[AccountCall[GuildRoleArgs], Empty]{"set_guild_role", Gateway}
)

// PushGuild says that the result of OwnGuild may have changed.
const PushGuild = "guild.changed"

// The roles in a guild, from the highest.
const (
	GuildOwner   = "owner"
	GuildOfficer = "officer"
	GuildMember  = "member"
)

// GuildNameArgs name a guild or a character.
type GuildNameArgs struct {
	Name string `json:"name" validate:"required,max=256"`
}

// GuildIDArgs are the arguments of accept_guild and decline_guild.
type GuildIDArgs struct {
	Guild int64 `json:"guild" validate:"required"`
}

// GuildRoleArgs are the arguments of set_guild_role.
type GuildRoleArgs struct {
	Name string `json:"name" validate:"required,max=256"`
	Role string `json:"role" validate:"required,max=256"`
}

// GuildSearchArgs are the arguments of search_guilds.
type GuildSearchArgs struct {
	Text string `json:"text" validate:"max=256"`
}

// GuildState is all that one character may know of their guild, and of their ways into one.
type GuildState struct {
	// ID is zero outside a guild.
	ID       int64         `json:"id"`
	Name     string        `json:"name"`
	Role     string        `json:"role"`
	Capacity int           `json:"capacity"`
	Members  []GuildPerson `json:"members,omitempty"`
	// Applicants and Invitees are empty unless the character is an officer or an owner.
	Applicants []GuildPerson `json:"applicants,omitempty"`
	Invitees   []GuildPerson `json:"invitees,omitempty"`
	// Invitations are to the character, and Requests from them.
	Invitations []GuildOffer `json:"invitations,omitempty"`
	Requests    []GuildOffer `json:"requests,omitempty"`
}

// GuildPerson is a character in a guild's lists. Only a member has a role.
type GuildPerson struct {
	Character int64  `json:"character"`
	Name      string `json:"name"`
	Role      string `json:"role,omitempty"`
}

// GuildOffer is an invitation to a guild, or a request to join one.
type GuildOffer struct {
	Guild int64  `json:"guild"`
	Name  string `json:"name"`
	From  string `json:"from"`
}

// GuildList is the result of search_guilds.
type GuildList struct {
	Guilds []GuildSummary `json:"guilds,omitempty"`
}

// GuildSummary is what anyone may know of a guild.
type GuildSummary struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Size int    `json:"size"`
}
