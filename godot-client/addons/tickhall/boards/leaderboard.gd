class_name TickhallLeaderboard
extends RefCounted
## Reads one period of a leaderboard. Get one from [method TickhallClient.leaderboard], or in rules
## from [method TickhallServerRoom.leaderboard].
##
## [codeblock]
## var result := await Tickhall.leaderboard("kills").top(10)
## if result.ok:
##     for row: Dictionary in result.value:
##         print(row.rank, ". ", row.name, ": ", row.score)
## [/codeblock]
## A row has the ints [code]rank[/code], [code]score[/code] and [code]character[/code], and the character's
## [code]name[/code]. Of two equal scores, the earlier ranks first. Banned players are left out.

const _PERIOD_NUMBERS: Array[String] = ["number", "starts_at", "ends_at", "ends_in", "size"]

var _query: Dictionary
var _ask: Callable


## The result's value is an Array of the best rows, up to 100, after the first [param skip].
func top(count: int = 10, skip: int = 0) -> TickhallResult:
	return await _rows({"count": count, "skip": skip})


## The result's value has this player's row, and up to 50 more on [param each_side].
## It is empty if they have no score. In rules, use [method around].
func around_me(each_side: int = 5) -> TickhallResult:
	if _ask.get_object() is not Node:
		return TickhallResult.failure("bad_request", "Rules have no player of their own. Call around(player.name).")
	return await _rows({"around_me": true, "count": each_side})


## Like [method around_me], for the character of that name.
func around(player_name: String, each_side: int = 5) -> TickhallResult:
	if player_name.is_empty():
		return TickhallResult.failure("bad_request", "The name is empty. Give a player's name.")
	return await _rows({"around": player_name, "count": each_side})


## The result's value has the rows of up to 100 characters, best first. Those who have no score are left out.
func players(names: PackedStringArray) -> TickhallResult:
	return await _rows({"names": Array(names)})


## The result's value is a Dictionary. [code]number[/code] counts the periods from 1, and [code]size[/code] is how many players
## have a rank. [code]starts_at[/code] and [code]ends_at[/code] are in seconds since the Unix epoch, and [code]ends_in[/code] is the seconds
## until the reset. Those three are 0 if the board never resets. [code]keep[/code] and [code]resets[/code] are as in [TickhallBoard].
func period() -> TickhallResult:
	var result: TickhallResult = await _read({})
	if result.ok:
		var standings: Dictionary = result.value
		result.value = standings.period
	return result


static func _reading(board: String, periods_ago: int, ask: Callable) -> TickhallLeaderboard:
	var reader := TickhallLeaderboard.new()
	reader._query = {"board": board, "periods_ago": periods_ago}
	reader._ask = ask
	return reader


# The gateway sends scores as text, and its other numbers arrive as floats.
static func _standings_of(reply: Dictionary) -> Dictionary:
	var details := {"keep": reply.keep, "resets": reply.resets}
	for key in _PERIOD_NUMBERS:
		details[key] = type_convert(reply[key], TYPE_INT)
	var rows: Array[Dictionary] = []
	for row: Dictionary in reply.rows:
		for key: String in ["rank", "score", "character"]:
			row[key] = type_convert(row[key], TYPE_INT)
		rows.append(row)
	return {"period": details, "rows": rows, "me": type_convert(reply.get("me"), TYPE_INT)}


func _rows(wanted: Dictionary) -> TickhallResult:
	var result: TickhallResult = await _read(wanted)
	if result.ok:
		var standings: Dictionary = result.value
		result.value = standings.rows
	return result


func _read(wanted: Dictionary) -> TickhallResult:
	var result: TickhallResult = await _ask.call(_query.merged(wanted))
	if result.ok:
		var reply: Dictionary = result.value
		result.value = _standings_of(reply)
	return result
