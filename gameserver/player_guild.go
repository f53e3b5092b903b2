package gameserver

// Guild returns the id of the guild of the player's character, or zero. No other guild ever gets
// that id, so use it, and not the name, in the key of a record or a room. It follows changes
// during play: see [Room.OnGroupsChanged].
func (p *Player) Guild() int64 { return p.groups.Guild }

// GuildName returns the name of the player's guild, or "".
func (p *Player) GuildName() string { return p.groups.GuildName }

// GuildRole returns "owner", "officer" or "member", or "" outside a guild.
func (p *Player) GuildRole() string { return p.groups.GuildRole }
