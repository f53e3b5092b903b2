extends TickhallRoom
## The level's rules. They run on the server, and an exported game does not have them.
## Save this file while you play, and the room restarts with your change.


func _on_join(player: TickhallPlayer) -> void:
	player.save.joins = player.save.get("joins", 0) + 1
	print("%s has joined %d times" % [player.name, player.save.joins])


# In the game: var rolled := await Tickhall.request("roll", 6)
func _request_roll(_player: TickhallPlayer, sides: int) -> Variant:
	if sides < 2 or sides > 100:
		return fail("no_such_die", "A die has 2 to 100 sides.")
	return randi_range(1, sides)
