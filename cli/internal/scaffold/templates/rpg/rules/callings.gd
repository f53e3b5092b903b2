extends TickhallRoom
## A new character chooses a calling, once. It gives their look and one strength.


func _on_join(player: TickhallPlayer) -> void:
	_apply(player)


func _request_take_calling(player: TickhallPlayer, calling: String) -> Variant:
	if player.save.has("calling") or calling not in ["knight", "ranger", "mage"]:
		return fail("no_calling", "You cannot take that calling.")
	player.save.calling = calling
	Bag.give(player, "stick")
	_apply(player)
	return null


func _apply(player: TickhallPlayer) -> void:
	var hero := player.body as Hero
	player.set_property("calling", player.save.get("calling"))
	match player.save.get("calling"):
		"ranger":
			hero.speed = 240.0
		"mage":
			hero.reach = 60.0


func _on_hurt(target: Node, amount: int, _by: Node) -> int:
	var player := TickhallPlayer.of(target)
	var is_knight: bool = player != null and player.save.get("calling") == "knight"
	return ceili(amount * 0.7) if is_knight and amount > 0 else amount
