extends TickhallRoom
## A second room script of the level, whose handlers return what they were given.


func _request_count(_player: TickhallPlayer, count: int) -> int:
	return count


func _request_speed(_player: TickhallPlayer, speed: float = 1.5) -> float:
	return speed


func _request_names(_player: TickhallPlayer, names: Array[String]) -> Array[String]:
	return names


func _request_prices(_player: TickhallPlayer, prices: Dictionary[String, float]) -> Dictionary:
	return prices


func _request_modes(_player: TickhallPlayer, modes: Array[Node.ProcessMode]) -> Array:
	return modes


func _request_grow(_player: TickhallPlayer, things: Array) -> Array:
	things.append("more")
	return things


func _request_order(_player: TickhallPlayer, item: String, count: int, note: String = "none") -> String:
	return "%d %s, %s" % [count, item, note]
