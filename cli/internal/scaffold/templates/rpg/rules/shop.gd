extends TickhallRoom
## The merchant's stall.


func _request_buy(player: TickhallPlayer, id: String) -> Variant:
	if not Spot.is_near(player, "Shop") or id not in Catalog.FOR_SALE:
		return fail("not_for_sale", "Nobody here sells that.")
	if not player.add_stat("gold", -Catalog.ITEMS[id].price):
		return fail("no_gold", "You do not have enough gold.")
	Bag.give(player, id)
	return null


func _request_sell(player: TickhallPlayer, id: String) -> Variant:
	if not Spot.is_near(player, "Shop") or not Bag.has(player, id):
		return fail("cannot_sell", "You cannot sell that here.")
	if player.add_stat("gold", Catalog.ITEMS[id].selling_price()):
		Bag.take(player, id)
	return null
