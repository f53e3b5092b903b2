extends TickhallRoom
## A farm is a keyed room, whose key is its owner's account. Its crops are in the room's own save,
## so friends can come and water them while the owner is away.

const GROWING_TIME := 10 * 60.0

@export var plots: Node


func _on_admit(player: TickhallPlayer) -> Variant:
	if _owns(player) or (this_room.key.is_valid_int() and player.is_friend_of(this_room.key.to_int())):
		return null
	return fail("not_a_friend", "Only its owner's friends can visit this farm.")


func _on_loaded(player: TickhallPlayer) -> void:
	player.send("toast", "Welcome home." if _owns(player) else "Water your friend's sprouts, and they ripen at once.")


# No script runs while the farm is empty, so a crop keeps the time at which it is ripe.
func _process(_delta: float) -> void:
	for plot: Plot in plots.get_children():
		plot.stage = _stage_of(plot.name)


func _request_tend(player: TickhallPlayer, plot: String) -> Variant:
	if not plots.has_node(plot) or not Spot.is_near(player, plot):
		return fail("too_far", "You cannot reach that bed.")
	var stage := _stage_of(plot)
	if stage == Plot.Stage.GROWING:
		return _water(player, plot)
	if not _owns(player):
		return fail("not_yours", "Only the owner can plant and harvest.")
	if stage == Plot.Stage.RIPE:
		this_room.save.erase(plot)
		Bag.give(player, "pumpkin")
		return "You harvested a pumpkin."
	if not Bag.take(player, "seeds"):
		return fail("no_seeds", "You have no seeds. The merchant sells them.")
	this_room.save[plot] = {"ripe_at": this_room.now() + GROWING_TIME, "planter": player.character}
	return "Planted. It ripens in ten minutes, or when a friend waters it."


func _water(player: TickhallPlayer, plot: String) -> Variant:
	var crop: Dictionary = this_room.save[plot]
	if _owns(player):
		var left: float = crop.ripe_at - this_room.now()
		return fail("not_ripe", "It needs %d more minutes, or a friend's water." % ceili(left / 60.0))
	crop.ripe_at = this_room.now()
	records.deliver(crop.planter, {"note": "%s watered your farm." % player.name})
	return "The pumpkin swells before your eyes."


func _stage_of(plot: String) -> Plot.Stage:
	if not this_room.save.has(plot):
		return Plot.Stage.EMPTY
	return Plot.Stage.RIPE if this_room.now() >= this_room.save[plot].ripe_at else Plot.Stage.GROWING


func _owns(player: TickhallPlayer) -> bool:
	return this_room.key == str(player.account)
