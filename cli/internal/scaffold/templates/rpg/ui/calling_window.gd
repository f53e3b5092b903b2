extends GameWindow
## A new character's choice of a calling.


func _choose(calling: String) -> void:
	var result := await Tickhall.request("take_calling", calling)
	finish(result)
	visible = not result.ok
