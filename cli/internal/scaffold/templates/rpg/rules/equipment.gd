extends TickhallRoom
## Eating and wearing what is in the bag, and what a weapon and armour do to a blow.

const SLOTS: Array[String] = ["weapon", "armour"]


func _on_join(player: TickhallPlayer) -> void:
	Bag.publish(player)
	for slot in SLOTS:
		player.set_property(slot, player.save.get(slot))


func _request_use(player: TickhallPlayer, id: String) -> Variant:
	var item: Item = Catalog.ITEMS.get(id)
	if item == null or item.kind == "goods" or player.health == 0 or not Bag.take(player, id):
		return fail("cannot_use", "You cannot use that.")
	if item.kind == "food":
		player.hurt(-item.power)
	else:
		_wear(player, item.kind, id)
	return null


func _request_take_off(player: TickhallPlayer, slot: String) -> Variant:
	if slot not in SLOTS:
		return fail("no_slot", "You wear nothing there.")
	_wear(player, slot, "")
	return null


func _on_hurt(target: Node, amount: int, by: Node) -> int:
	if amount <= 0:
		return amount
	return maxi(amount + _power(by, "weapon") - _power(target, "armour"), 1)


func _wear(player: TickhallPlayer, slot: String, id: String) -> void:
	var worn: String = player.save.get(slot, "")
	if not worn.is_empty():
		Bag.give(player, worn)
	player.save[slot] = id
	player.set_property(slot, id)


func _power(node: Node, slot: String) -> int:
	var player := TickhallPlayer.of(node)
	var item: Item = null if player == null else Catalog.ITEMS.get(player.save.get(slot, ""))
	return 0 if item == null else item.power
