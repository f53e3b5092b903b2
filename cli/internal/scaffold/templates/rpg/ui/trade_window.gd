extends GameWindow
## The offers that others have made to this player, and a way to make one.

@onready var _offers: Rows = %Offers
@onready var _carried: Rows = %Carried
@onready var _buyer: OptionButton = %Buyer
@onready var _price: SpinBox = %Price


func _fill() -> void:
	var chosen := _buyer.text
	_buyer.clear()
	for entity: TickhallEntity in Tickhall.entities.values():
		if entity.kind == "player" and not entity.is_me:
			_buyer.add_item(entity.name)
			if entity.name == chosen:
				_buyer.select(_buyer.item_count - 1)
	_carried.clear()
	var bag: Dictionary = my("bag", {})
	for id: String in bag:
		var count: int = bag[id]
		_carried.add_item(id, count, "Offer", _offer.bind(id))
	await _fill_offers()


func _fill_offers() -> void:
	var listed := await Tickhall.request("offers")
	_offers.clear()
	if not listed.ok:
		return
	for offer: Dictionary in listed.value:
		var item := Catalog.ITEMS[offer.id]
		_offers.add(item.icon, item.title, "From %s" % offer.seller, "Buy for %d" % offer.price, ask.bind("agree", offer))


func _offer(id: String) -> void:
	finish(await Tickhall.request("offer", [_buyer.text, id, _price.value]), "You made %s an offer." % _buyer.text)
