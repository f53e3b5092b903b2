package cli

import "github.com/tickhall/tickhall/cli/internal/admin"

// topCommand is a word that can follow "tickhall". Its flags are a kong struct, which like each of its subcommands has
//
//	Help() string // holds "Example:"
//
// and each leaf has
//
//	Run(ctx context.Context, run *command.Streams) error // either parameter may be left out
type topCommand struct {
	name, summary string
	flags         any
}

// topCommands returns every command, in the order of the help.
func topCommands() []topCommand {
	return []topCommand{
		{"accounts", "Find, change, ban and import accounts.", new(admin.Accounts)},
		{"addon", "Put the add-on into a Godot project.", new(addonCommand)},
		{"announce", "Show a message to everyone who is playing.", new(admin.Announce)},
		{"authserver", "Run the service that keeps accounts, saves and the list of rooms.", new(authserverCommand)},
		{"boards", "Read leaderboards, and remove a score.", new(admin.Boards)},
		{"bots", "Load-test a server of yours with simulated players.", new(botsCommand)},
		{"characters", "Read characters, and mend their saves.", new(admin.Characters)},
		{"deliveries", "Send a character a delivery, or list those that wait.", new(admin.Deliveries)},
		{"gameserver", "Run rooms, for an authserver's players.", new(gameserverCommand)},
		{"gateway", "Run the service that players connect to, in front of the others.", new(gatewayCommand)},
		{"guilds", "Find, rename and disband guilds.", new(admin.Guilds)},
		{"health", "Ask a service whether it is ready.", new(healthCommand)},
		{"keys", "Generate the secrets that separate services need.", new(keysCommand)},
		{"levels", "Export, check and draw levels.", new(levelsCommand)},
		{"maintenance", "Close the game to all but staff, or open it again.", new(admin.Maintenance)},
		{"migrate", "Change the database's schema, or copy its data.", new(admin.Migrate)},
		{"new", "Make a game that runs at once.", new(newCommand)},
		{"pack", "Pack a game with its room scripts, for the server.", new(packCommand)},
		{"records", "Read records and counters, and mend a record.", new(admin.Records)},
		{"reports", "Read the chat lines that players have reported.", new(admin.Reports)},
		{"serve", "Run the whole backend in one process.", new(serveCommand)},
		{"version", "Print the version.", new(versionCommand)},
	}
}
