extends RefCounted
## The guilds of a test room's players, by their names.

const _NONE := {"guild": 0, "guild_name": "", "guild_role": ""}

var _places: Dictionary[String, Dictionary] = {}
var _made := 0


## Returns the properties of a [TickhallPlayer] that say which guild they are in.
func of(player_name: String) -> Dictionary:
	return _places.get(player_name, _NONE)


func put(player_name: String, guild_name: String, role: String) -> void:
	_places[player_name] = {"guild": _id_for(guild_name), "guild_name": guild_name, "guild_role": role}


func take_out(player_name: String) -> void:
	_places[player_name] = _NONE


# As on a server, a guild ends with its last member, and its id never comes back.
func _id_for(guild_name: String) -> int:
	for place: Dictionary in _places.values():
		if place.guild_name == guild_name:
			return place.guild
	_made += 1
	return _made
