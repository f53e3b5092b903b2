extends RefCounted
## Keeps the deliveries of a TickhallTestRoom. A character exists once its name has joined.

const _MAX_WAITING := 200

# The latest stay of each character.
var _players: Dictionary[int, TickhallPlayer] = {}
var _waiting: Dictionary[int, Array] = {}
# How many of those that wait for each character were offered in this stay.
var _offered: Dictionary[int, int] = {}


## Starts a player's stay, or has their deliveries offered again.
func start_over(player: TickhallPlayer) -> void:
	_players[player.character] = player
	_offered[player.character] = 0
	_waiting.get_or_add(player.character, [])


## [param sender] may be null. [param to_name] counts unless it is empty.
func send(sender: TickhallPlayer, to: int, to_name: String, bytes: PackedByteArray, sent_at: float) -> void:
	var details := {"value": bytes_to_var(bytes), "sent_at": sent_at}
	for player: TickhallPlayer in _players.values():
		if player.name.nocasecmp_to(to_name) == 0:
			to = player.character
	if sender != null:
		details.merge({"sender": sender.character, "sender_name": sender.name})
		if to not in _waiting or _waiting[to].size() >= _MAX_WAITING:
			details.returned = "deliveries_full" if to in _waiting else "character_not_found"
			to = sender.character
	if to in _waiting:
		_waiting[to].append(details)


## Offers what has come since the last call. [param offer] takes an entity id and a delivery, and returns whether it was taken.
func hand_out(offer: Callable) -> void:
	for character: int in _players.keys():
		for details: Dictionary in _waiting[character].slice(_offered[character]):
			if not _players[character].is_present:
				break
			if offer.call(_players[character]._id, details):
				_waiting[character].erase(details)
			else:
				_offered[character] += 1
