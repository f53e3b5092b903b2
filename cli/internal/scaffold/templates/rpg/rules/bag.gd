class_name Bag
## A player's items, which their save holds as counts by id. Each change is also shown to their game.


static func give(player: TickhallPlayer, id: String) -> void:
	var bag := _of(player)
	bag[id] = bag.get(id, 0) + 1
	publish(player)


## Returns false if the player has none.
static func take(player: TickhallPlayer, id: String) -> bool:
	var bag := _of(player)
	if not bag.has(id):
		return false
	bag[id] -= 1
	if bag[id] == 0:
		bag.erase(id)
	publish(player)
	return true


static func has(player: TickhallPlayer, id: String) -> bool:
	return _of(player).has(id)


static func publish(player: TickhallPlayer) -> void:
	player.set_private_property("bag", _of(player))


static func _of(player: TickhallPlayer) -> Dictionary:
	return player.save.get_or_add("bag", {})
