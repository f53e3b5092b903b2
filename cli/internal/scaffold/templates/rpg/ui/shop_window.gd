extends GameWindow
## The merchant's wares, and what she pays for the hero's.

@onready var _wares: Rows = %Wares
@onready var _carried: Rows = %Carried


func _fill() -> void:
	_wares.clear()
	for id in Catalog.FOR_SALE:
		_wares.add_item(id, 1, "Buy for %d" % Catalog.ITEMS[id].price, ask.bind("buy", id))
	_carried.clear()
	var bag: Dictionary = my("bag", {})
	for id: String in bag:
		var count: int = bag[id]
		_carried.add_item(id, count, "Sell for %d" % Catalog.ITEMS[id].selling_price(), ask.bind("sell", id))
