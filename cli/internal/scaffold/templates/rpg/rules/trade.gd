extends TickhallRoom
## Trading: a seller offers an item at a price, and the buyer agrees. Both saves are stored together, or neither is.

# Each seller's latest offer.
var _offers: Dictionary[TickhallPlayer, Dictionary] = {}


func _request_offer(seller: TickhallPlayer, buyer_name: String, id: String, price: int) -> Variant:
	var buyer := _named(buyer_name)
	if buyer == null or buyer == seller or price < 0 or not Bag.has(seller, id):
		return fail("bad_offer", "You cannot offer that.")
	if not buyer.has_blocked(seller):
		_offers[seller] = {"seller": seller.name, "buyer": buyer.name, "id": id, "price": price}
		buyer.send("toast", "%s has an offer for you. Press T to trade." % seller.name)
	return null


func _request_offers(buyer: TickhallPlayer) -> Variant:
	return _offers.values().filter(func(offer: Dictionary) -> bool: return offer.buyer == buyer.name)


# The buyer repeats the whole offer, so the seller cannot swap it at the last moment.
func _request_agree(buyer: TickhallPlayer, offer: Dictionary) -> Variant:
	var seller: TickhallPlayer = _offers.find_key(offer)
	if seller == null or offer.buyer != buyer.name:
		return fail("no_deal", "That offer is gone.")
	var id: String = offer.id
	var price: int = offer.price
	if not Bag.has(seller, id) or seller.health == 0:
		return fail("no_deal", "%s cannot trade that now." % seller.name)
	if not buyer.add_stat("gold", -price):
		return fail("no_gold", "You do not have enough gold.")
	seller.add_stat("gold", price)
	Bag.take(seller, id)
	Bag.give(buyer, id)
	_offers.erase(seller)
	seller.send("toast", "%s paid you %d gold." % [buyer.name, price])
	return null


func _on_leave(player: TickhallPlayer) -> void:
	_offers.erase(player)


func _named(player_name: String) -> TickhallPlayer:
	for player in players:
		if player.name == player_name:
			return player
	return null
