package cli

import "github.com/tickhall/tickhall/authserver"

type socialFlags struct {
	NoFriends       bool `help:"Turn off friends and their presence."`
	NoParties       bool `help:"Turn off parties."`
	NoGuilds        bool `help:"Turn off guilds."`
	NoChat          bool `help:"Turn off chat across rooms."`
	NoMatchmaking   bool `help:"Turn off matchmaking."`
	MaxPartySize    int  `default:"${max_party_size}" help:"Most players in one party, up to 64."`
	MaxGuildMembers int  `default:"${max_guild_members}" help:"Most members of one guild, up to 500."`
}

func (f socialFlags) config() authserver.SocialConfig {
	return authserver.SocialConfig{
		NoFriends: f.NoFriends, NoParties: f.NoParties, NoGuilds: f.NoGuilds, NoChat: f.NoChat, NoMatchmaking: f.NoMatchmaking,
		MaxPartySize: f.MaxPartySize, MaxGuildMembers: f.MaxGuildMembers,
	}
}
