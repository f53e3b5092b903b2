extends RefCounted
## The teams and ratings of a TickhallTestRoom. Its counterpart is the Go package gameserver/internal/teams.

enum _Stage { EXPECTED, PRESENT, READY, AWAY }

const _Rating := preload("rating.gd")

## The players' names, by entity id.
var names: Dictionary[int, String] = {}
var finds_replacements := false

var _rules := {}
var _count := 0
var _team_size := 0
var _members: Dictionary[String, _Member] = {}
# By the player's name and the rating's: a value and a deviation.
var _ratings: Dictionary[Array, PackedFloat64Array] = {}
var _deadline := 0
var _has_gathered := false
var _has_started := false


## Reads the level's TickhallMatch, and returns what the runtime is told of it.
func open(root: Node, level: String) -> Dictionary:
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node is TickhallMatch:
			for key: String in ["rating_name", "arrival_time", "ready_time"]:
				_rules[key] = node.get(key)
			_rules.rating_name = level if _rules.rating_name == "" else _rules.rating_name
			_count = node.get(&"teams")
			_team_size = node.get(&"team_size")
			finds_replacements = node.get(&"find_replacements")
			return {"teams": _count, "is_rated": true, "is_match": true}
	return {"teams": 0, "is_rated": false}


func expect(team: int, players: PackedStringArray) -> void:
	assert(team >= 1 and team <= _count, "The level's TickhallMatch has no team %d." % team)
	for player in players:
		_members[player] = _Member.new()
		_members[player].team = team


func team_for(player: String) -> int:
	if player in _members:
		return _members[player].team
	var sizes := PackedInt32Array()
	sizes.resize(_count)
	for member: _Member in _members.values():
		sizes[member.team - 1] += int(member.stage != _Stage.AWAY)
	return 0 if sizes.is_empty() else Array(sizes).find(Array(sizes).min()) + 1


func join(player: String, micros: int) -> void:
	if _count == 0:
		return
	if player not in _members:
		expect(team_for(player), [player])
	_members[player].stage = _Stage.PRESENT
	_members[player].has_played = _has_started
	if _deadline == 0:
		_deadline = micros + _micros_of("arrival_time")


func ready_up(player: String) -> void:
	_members[player].stage = _Stage.READY


func leave(player: String) -> void:
	if player in _members:
		_members[player].stage = _Stage.AWAY


## Returns whether the match starts now.
func advance(micros: int) -> bool:
	if _has_started or not (_has(_Stage.PRESENT) or _has(_Stage.READY)):
		return false
	if not _has_gathered and (micros >= _deadline or not _has(_Stage.EXPECTED)):
		_has_gathered = true
		_deadline = micros + _micros_of("ready_time")
	_has_started = _has_gathered and (micros >= _deadline or not _has(_Stage.PRESENT))
	for member: _Member in _members.values():
		member.has_played = _has_started and member.stage in [_Stage.PRESENT, _Stage.READY]
	return _has_started


func rating_of(player: String) -> PackedFloat64Array:
	return _ratings.get([player, _rules.get("rating_name")], _Rating.FIRST)


func set_rating(player: String, rating_name: String, value: float) -> void:
	var before: PackedFloat64Array = _ratings.get([player, rating_name], _Rating.FIRST)
	_ratings[[player, rating_name]] = PackedFloat64Array([value, before[1]])


## Returns what is wrong with a result, or else counts it.
func rate(scores: Array) -> String:
	if scores.size() != _count:
		return "the result has %d scores, and the level %d teams; give one score for each team" % [scores.size(), _count]
	if scores.any(is_nan):
		return "a team's score is not a number"
	if not _has_started:
		return "the match has not started, so it can have no result"
	finds_replacements = false
	var sides: Dictionary[int, _Rating._Side] = {}
	for player in _members:
		var member := _members[player]
		if member.has_played:
			var side: _Rating._Side = sides.get_or_add(member.team, _Rating._Side.new())
			side.score = scores[member.team - 1]
			side.ratings[player] = rating_of(player)
		member.has_played = member.has_played and member.stage != _Stage.AWAY
	if sides.size() > 1:
		_Rating.rate(sides.values(), _team_size)
		for side: _Rating._Side in sides.values():
			for player in side.ratings:
				_ratings[[player, _rules.rating_name]] = side.ratings[player]
	return ""


## Returns what puts the ratings and the wish for replacements back as they are now.
func checkpoint() -> Callable:
	var ratings := _ratings.duplicate()
	var finds := finds_replacements
	var played := _members.values().filter(func(member: _Member) -> bool: return member.has_played)
	return func() -> void:
		_ratings.assign(ratings)
		finds_replacements = finds
		for member: _Member in played:
			member.has_played = true


func _has(stage: _Stage) -> bool:
	return _members.values().any(func(member: _Member) -> bool: return member.stage == stage)


func _micros_of(setting: String) -> int:
	var seconds: float = _rules[setting]
	return int(seconds * 1e6)


class _Member:
	var team: int
	var stage := _Stage.EXPECTED
	var has_played := false
