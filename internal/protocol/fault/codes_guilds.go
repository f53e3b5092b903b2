package fault

import "net/http"

// Codes of guilds and of chat across rooms.
var (
	// GuildNotFound: no guild has that name or id. Search for it.
	GuildNotFound = Kind{"guild_not_found", http.StatusNotFound}
	// GuildFull: the guild has as many members as the server's --max-guild-members allows.
	GuildFull = Kind{"guild_full", http.StatusConflict}
	// InvitationNotFound: the invitation to a party or a guild has run out, or was withdrawn. Ask for another.
	InvitationNotFound = Kind{"invitation_not_found", http.StatusNotFound}
	// AlreadyInGuild: the character is in another guild. Leave that first.
	AlreadyInGuild = Kind{"already_in_guild", http.StatusConflict}
	// NotInGuild: the character that the message names is not in the guild, or is in none.
	NotInGuild = Kind{"not_in_guild", http.StatusConflict}
	// RoleTooLow: the character's role in the guild does not allow that. The message names the role that does.
	RoleTooLow = Kind{"role_too_low", http.StatusForbidden}
	// LastOwner: the guild would have members and no owner. Make another member an owner first, or disband it.
	LastOwner = Kind{"last_owner", http.StatusConflict}
	// Muted: staff have muted the account. The message has the end.
	Muted = Kind{"muted", http.StatusForbidden}
	// NotInChannel: the player has not joined that channel, or is in no party or guild.
	NotInChannel = Kind{"not_in_channel", http.StatusForbidden}
	// ChannelFull: the named channel has its most members, and all are online. Join another.
	ChannelFull = Kind{"channel_full", http.StatusConflict}
	// LineNotFound: the chat line is no longer kept, so it cannot be reported.
	LineNotFound = Kind{"line_not_found", http.StatusNotFound}
)
