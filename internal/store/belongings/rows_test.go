package belongings_test

// row is a line of SQL that puts something into a table, and what must become of it.
//
// :ada is the account that is exported and deleted, :alt its second character, :name its name, and :bo another
// account with one character of the same id. :bytes is an encoded Dictionary, and :later a time that is far off.
type row struct {
	table, values string
	// isLive marks a table that describes running servers, which a copy or a backup leaves out.
	isLive bool
	// whyNotExported and whyKept excuse a row that names ada from her export, and from her deletion.
	whyNotExported, whyKept string
}

const (
	secret    = "it is a secret"
	passing   = "it describes this moment's play, and soon ends"
	ofAnother = "it is another player's"
)

// madeByStore are the tables that the two accounts fill when they are made.
var madeByStore = []string{"accounts", "characters", "logins", "access_tokens"}

// rows has every other table, each after those that it refers to.
var rows = []row{
	{table: "mail_codes", values: `VALUES (:ada, 'confirm', 'ada@example.com', :bytes, 0, :later)`},
	{table: "reserved_names", values: `VALUES ('admin', 'Admin')`},
	{table: "imported_names", values: `VALUES (:bytes)`},
	{table: "maintenance", values: `VALUES (1, 'Soon', 0)`},
	{table: "saves", values: `VALUES (:ada, :bytes, 'town', 1, NULL)`},
	{table: "shelved_saves", values: `VALUES (:alt, :bytes, 'cave', 1)`},
	{
		table: "audit", values: `VALUES (1, 1, :bo, 'staff', '', 'kick', :ada, ':name', '')`,
		whyNotExported: "it is the staff's", whyKept: "it shows what staff did",
	},

	{table: "leases", values: `(account_id) VALUES (:ada)`, isLive: true, whyNotExported: passing},
	{table: "ledgers", values: `VALUES ('ledger', 1, 1)`, isLive: true},
	{table: "servers", values: `VALUES ('server', 'run', 1, 1, '', '', '', FALSE, FALSE, 1, 1)`, isLive: true},
	{table: "server_levels", values: `(level, server_id, capacity) VALUES ('town', 'server', 1)`, isLive: true},
	{
		table: "rooms", isLive: true, whyNotExported: passing, whyKept: passing,
		values: `(id, server_id, level, name, host_account, game_version, private, capacity, settings, created_at)
			VALUES ('room', 'server', 'town', 'town', :ada, '', FALSE, 1, '{}', 1)`,
	},
	{
		table: "tickets", isLive: true, whyNotExported: secret, whyKept: passing,
		values: `(hash, account_id, room_id, spawn, host, after_claim, client, holds_seat, expires_at)
			VALUES (:bytes, :ada, 'room', '', FALSE, '', '', TRUE, :later)`,
	},
	{table: "notices", values: `VALUES ('notice', 'Hello', FALSE, 1)`, isLive: true},
	{table: "wrong_codes", values: `VALUES (:ada, :later)`, isLive: true, whyNotExported: passing},
	{table: "console_sessions", values: `SELECT chain_hash, chain_hash, :later FROM logins WHERE account_id = :ada`, isLive: true, whyNotExported: secret},
	{table: "watches", values: `(server, room, expires_at) VALUES ('server', 'room', 1)`, isLive: true},

	{table: "outbox", values: `VALUES (1, 'addition', :bytes, 0)`},
	{table: "records", values: `VALUES ('guilds/1', :bytes, 1, TRUE, 1)`},
	{table: "counters", values: `VALUES ('wolves', -1)`},
	{table: "record_leases", values: `VALUES ('guilds/1', 'run', 1, 1, 1, 1)`, isLive: true},
	{table: "deliveries", values: `VALUES (1, :alt, :bo, :bytes, 1, '', NULL)`},
	{table: "deliveries", values: `VALUES (2, :bo, :alt, :bytes, 1, '', NULL)`, whyNotExported: ofAnother},

	{table: "boards", values: `VALUES ('kills', 'highest', 'never', 0, 0)`},
	{table: "board_periods", values: `(id, board, starts_at, ends_at, lowest_first, number) VALUES (1, 'kills', 0, 0, FALSE, 1)`},
	{table: "scores", values: `VALUES (1, FALSE, :bytes, :alt, 5, 1)`},
	{table: "score_spans", values: `VALUES (1, 1, :bytes, 1)`},

	{table: "friend_links", values: `VALUES (:ada, :bo, TRUE), (:bo, :ada, TRUE)`},
	{table: "presence_settings", values: `VALUES (:ada, TRUE, 'Fishing')`},
	{table: "parties", values: `(id, code) VALUES (1, 'ADAS'), (2, 'BOS')`},
	{table: "party_members", values: `VALUES (:ada, 1, TRUE, 1, NULL), (:bo, 2, TRUE, 1, NULL)`},
	{table: "party_invitations", values: `VALUES (:ada, 2, :bo, :later)`},
	{table: "push_log", values: `VALUES (1, 1, 0, 0) ON CONFLICT DO NOTHING`},
	{table: "pushes", values: `VALUES (0, 'chat', '":name"', :ada, ',:bo,')`, isLive: true, whyNotExported: passing},
	{table: "listening_gateways", values: `VALUES ('gateway', 1)`, isLive: true},
	{table: "listeners", values: `VALUES ('gateway', 1, :ada, :bytes)`, isLive: true, whyNotExported: passing},
	{table: "presence_online", values: `VALUES (:ada, :alt, 'room')`, isLive: true},

	{table: "guilds", values: `VALUES (1, 'Owls', 'owls', 1)`},
	{table: "guild_members", values: `VALUES (:alt, 1, 'owner', 1), (:bo, 1, 'officer', 1)`},
	{table: "guild_offers", values: `VALUES (1, :ada, :bo, :later)`},
	{table: "channel_members", values: `VALUES ('trade', :alt, 1)`},
	{table: "chat_lines", values: `VALUES (1, 'trade', 'a', 'a', :alt, NULL, 'I am :name', 1, :later)`},
	{table: "chat_lines", values: `VALUES (2, 'whisper::alt', 'b', 'b', :bo, :alt, 'Hello :name', 1, :later)`},
	{table: "mutes", values: `VALUES (:ada, 'Spam', :later)`},
	{table: "reports", values: `VALUES (1, :ada, ':name', :bo, 'bo', 'b', 'whisper', 'Hello', 'Rude', FALSE, 1, :later)`},
	{table: "reports", values: `VALUES (2, :bo, 'bo', :ada, ':name', 'a', 'trade', 'I am', 'Rude', FALSE, 1, :later)`, whyNotExported: ofAnother},

	{table: "ratings", values: `VALUES (:alt, 'arena', 1500.5, 99.5)`},
	{table: "searches", values: `(id, level, game_version, properties, players, rating, began_at) VALUES ('search', 'arena', '', '{}', 1, 1.5, 1)`, isLive: true},
	{table: "search_members", values: `VALUES (:ada, 'search')`, isLive: true},
	{table: "match_seats", values: `VALUES ('room', :ada, :alt, 1, 1.5, TRUE)`, isLive: true},

	// Blocks come last, since they hide some of the above.
	{table: "blocks", values: `VALUES (:ada, :bo)`},
}
