extends TickhallRoom
## Each party gets a room of its own, and so a king of its own.

@export var king: Monster


func _ready() -> void:
	# Nobody's place is saved in a match, so nobody wakes up in a dungeon that is gone.
	this_room.is_match = true


func _on_admit(player: TickhallPlayer) -> Variant:
	if players.is_empty() or (player.party != 0 and player.party == players[0].party):
		return null
	return fail("another_party", "Another party is in this dungeon.")


func _on_death(victim: Node, _killer: Node) -> void:
	if victim == king:
		broadcast("toast", "The Slime King has fallen!")
