extends RefCounted
## Leaderboards, as a TickhallTestRoom has them. internal/store/boards is the original.

const _DAY := 86400
const _MAX_ROWS := 100
const _MAX_INT := 9223372036854775807

var _by_name: Dictionary[String, _Board] = {}
# Each player's stats as they were last submitted, by player and board.
var _seen: Dictionary[Array, int] = {}


func declare(node: TickhallBoard) -> void:
	var board := _named(node.board_name)
	board.keep = node.keep
	board.resets = node.resets
	board.stat = node.stat
	board.prize_ranks = node.prize_ranks
	board.origin = node._origin()
	board.every = {"never": 0, "daily": 1, "weekly": 7, "season": node.season_days}[node.resets] * _DAY


func submit(name: String, player: TickhallPlayer, score: int, now: int) -> void:
	var board := _named(name)
	var rows: Array = board.periods.get_or_add(board.number_at(now), [])
	var index := rows.find_custom(func(row: Dictionary) -> bool: return row.character == player.character)
	if index >= 0:
		var old: int = rows[index].score
		score = _merge(board.keep, old, score)
		if score == old:
			return
		rows.remove_at(index)
	index = rows.find_custom(func(row: Dictionary) -> bool: return row.score > score if board.keep == "lowest" else row.score < score)
	rows.insert(rows.size() if index < 0 else index, {"name": player.name, "character": player.character, "score": score})


## Submits the stats that feed a board, as gameserver/rules/stats_boards.go does.
func feed(player: TickhallPlayer, now: int) -> void:
	for name in _by_name:
		var board := _by_name[name]
		if board.stat.is_empty():
			continue
		var value := player.stat(board.stat)
		var before: int = _seen.get([player._id, name], value if board.keep == "sum" else 0)
		_seen[[player._id, name]] = value
		if value > before or (value < before and board.keep != "sum"):
			submit(name, player, value - before if board.keep == "sum" else value, now)


func read(query: Dictionary, now: int) -> TickhallResult:
	var count: int = query.get("count", 0)
	var skip: int = query.get("skip", 0)
	var ago: int = query.periods_ago
	var names: Array = query.get("names", [])
	if mini(mini(count, skip), ago) < 0 or maxi(count * (2 if "around" in query else 1), names.size()) > _MAX_ROWS:
		return TickhallResult.failure("bad_request", "ask for 0 to %d rows at a time, of the present period or a past one" % _MAX_ROWS)
	var board := _named(str(query.board))
	var standings := board.standings(board.number_at(now) - ago, now)
	var rows: Array = standings.rows
	if "around" in query:
		var middle := rows.find_custom(_is_among.bind([query.around]))
		standings.rows = [] if middle < 0 else rows.slice(maxi(middle - count, 0), middle + count + 1)
	else:
		standings.rows = rows.filter(_is_among.bind(names)) if "names" in query else rows.slice(skip, skip + count)
	return TickhallResult.success(standings)


## Ends a board's present period, and returns its standings. They are empty if the board never resets.
func end_period(name: String, now: int) -> Dictionary:
	var board := _named(name)
	if board.every == 0:
		return {}
	var standings := board.standings(board.number_at(now), now)
	var rows: Array = standings.rows
	board.cut_short += 1
	return standings.merged({"rows": rows.slice(0, board.prize_ranks), "ends_in": 0}, true)


static func _merge(keep: String, old: int, score: int) -> int:
	if keep == "sum":
		return score + (mini(old, _MAX_INT - score) if score > 0 else maxi(old, -_MAX_INT - 1 - score))
	return {"highest": maxi(old, score), "lowest": mini(old, score), "latest": score}[keep]


static func _is_among(row: Dictionary, names: Array) -> bool:
	return names.any(func(name: String) -> bool: return name.nocasecmp_to(str(row.name)) == 0)


func _named(name: String) -> _Board:
	if name not in _by_name:
		_by_name[name] = _Board.new()
	return _by_name[name]


class _Board:
	var keep := "highest"
	var resets := "never"
	var stat := ""
	var prize_ranks := 0
	var origin := 0
	var every := 0
	var cut_short := 0
	## The rows of each period, best first.
	var periods: Dictionary[int, Array] = {}

	func number_at(micros: int) -> int:
		return 1 if every == 0 else floori((micros / 1e6 - origin) / every) + 1 + cut_short

	func standings(number: int, micros: int) -> Dictionary:
		var rows: Array = periods.get(number, [])
		rows = rows.duplicate(true)
		for index in rows.size():
			rows[index].rank = index + 1
		var ends_at := 0 if every == 0 else origin + number * every
		return {
			"keep": keep, "resets": resets, "number": number, "size": rows.size(), "rows": rows,
			"starts_at": ends_at - every, "ends_at": ends_at, "ends_in": maxi(ends_at - floori(micros / 1e6), 0),
		}
