package console

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/guilds"
)

// guildOrder holds the arguments of any call about one guild.
type guildOrder struct {
	Guild     int64  `json:"guild"`
	Name      string `json:"name"`
	Character int64  `json:"character"`
	Role      string `json:"role"`
}

func (o guildOrder) which() string { return fmt.Sprintf("id:%d", o.Guild) }

type foundGuilds struct {
	Guilds []service.GuildSummary `json:"guilds,omitempty"`
	More   bool                   `json:"more"`
}

func (c *console) addGuilds() {
	forStaff(c, "guilds", func(ctx context.Context, _ caller, wanted search) (foundGuilds, error) {
		all, err := guilds.List(ctx, c.DB, wanted.Text, maxFound+1)
		return foundGuilds{Guilds: all[:min(len(all), maxFound)], More: len(all) > maxFound}, err
	})
	forStaff(c, "guild", func(ctx context.Context, _ caller, o guildOrder) (guilds.Details, error) {
		return guilds.Show(ctx, c.DB, o.Guild)
	})
	forStaff(c, "rename_guild", func(ctx context.Context, from caller, o guildOrder) (guilds.Details, error) {
		return c.actor(from).RenameGuild(ctx, o.which(), o.Name)
	})
	forStaff(c, "disband_guild", func(ctx context.Context, from caller, o guildOrder) (guilds.Details, error) {
		return c.actor(from).DisbandGuild(ctx, o.which())
	})
	forStaff(c, "set_guild_role", func(ctx context.Context, from caller, o guildOrder) (guilds.Details, error) {
		return c.actor(from).SetGuildRole(ctx, o.which(), fmt.Sprintf("id:%d", o.Character), o.Role)
	})
}
