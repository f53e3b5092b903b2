extends GameWindow
## What the hero wears and carries.

const ACTIONS: Dictionary[String, String] = {"goods": "", "food": "Use", "weapon": "Equip", "armour": "Equip"}

@onready var _worn: Rows = %Worn
@onready var _carried: Rows = %Carried


func _fill() -> void:
	_worn.clear()
	for slot: String in ["weapon", "armour"]:
		var id: String = my(slot, "")
		if id.is_empty():
			_worn.add(null, "No " + slot, "Equip one from your bag")
		else:
			_worn.add_item(id, 1, "Take off", ask.bind("take_off", slot))
	_carried.clear()
	var bag: Dictionary = my("bag", {})
	for id: String in bag:
		var count: int = bag[id]
		_carried.add_item(id, count, ACTIONS[Catalog.ITEMS[id].kind], ask.bind("use", id))
