extends TickhallRoom

var _crops: Array


func _ready() -> void:
	_crops = this_room.save.get_or_add("crops", [])


func _on_admit(_player: TickhallPlayer) -> Variant:
	return fail("keep_out", "This farm takes no visitors.") if this_room.key == "hermit" else null


func _request_plant(player: TickhallPlayer, crop: String) -> void:
	player.add_stat("planted", 1)
	_crops.append(crop)
	if crop == "weed":
		_crops.remove_at(99)


func _request_store(_player: TickhallPlayer) -> void:
	await this_room.store_saves()


func _request_look(player: TickhallPlayer) -> Dictionary:
	return {"key": this_room.key, "crops": ",".join(_crops), "planted": player.stat("planted"), "floor": int(this_room.trusted_settings.get("floor", 0))}


func _request_visit(player: TickhallPlayer, key: String) -> void:
	player.go_to_key("farm", key)


func _request_descend(player: TickhallPlayer) -> void:
	this_room.go_together([player], "farm", "", {"floor": 3})


func _request_close(_player: TickhallPlayer) -> void:
	this_room.close()
