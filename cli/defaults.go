package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// flagDefaults gives flags the services' own defaults, for tags such as default:"${ticket_life}".
func flagDefaults() kong.Vars {
	rate := func(r defaults.Rate) string { return fmt.Sprintf("%d/%s", r.Count, command.Span(r.Per)) }
	return kong.Vars{
		"access_life":            command.Span(defaults.AccessLife).String(),
		"refresh_life":           command.Span(defaults.RefreshLife).String(),
		"wrong_logins_in_a_row":  strconv.Itoa(defaults.WrongLoginsInARow),
		"max_characters":         strconv.Itoa(defaults.MaxCharacters),
		"mails_per_hour":         strconv.Itoa(defaults.MailsPerHour),
		"old_hash_queue":         strconv.Itoa(defaults.OldHashQueue),
		"start_level":            defaults.StartLevel,
		"lease_timeout":          defaults.LeaseTimeout.String(),
		"ticket_life":            defaults.TicketLife.String(),
		"wrong_codes_per_minute": strconv.Itoa(defaults.WrongCodesPerMinute),
		"max_settings":           strconv.Itoa(defaults.MaxSettings),
		"max_listed_rooms":       strconv.Itoa(defaults.MaxListedRooms),
		"max_party_size":         strconv.Itoa(defaults.MaxPartySize),
		"max_guild_members":      strconv.Itoa(defaults.MaxGuildMembers),
		"limit_requests":         rate(defaults.Requests),
		"limit_new_accounts":     rate(defaults.NewAccounts),
		"limit_wrong_logins":     rate(defaults.WrongLogins),
		"limit_wrong_codes":      rate(defaults.WrongCodes),
		"limit_mails":            rate(defaults.Mails),
		"limit_sockets":          strconv.Itoa(defaults.Sockets),
		"max_level_file":         strconv.Itoa(level.DefaultMaxSize),
		"max_request":            strconv.Itoa(defaults.MaxRequest),
		"idle_socket_timeout":    defaults.IdleSocketTimeout.String(),
	}
}

// helpWithDefault adds the default where kong would not show it: behind a placeholder, and for an argument.
func helpWithDefault(value *kong.Value) string {
	shown := *value
	if value.HasDefault && (value.Flag == nil || value.Flag.PlaceHolder != "") {
		shown.Help = fmt.Sprintf("%s (default: %s).", strings.TrimSuffix(value.Help, "."), value.Default)
	}
	return kong.DefaultHelpValueFormatter(&shown)
}
