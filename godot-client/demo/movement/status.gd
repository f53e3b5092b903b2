extends Label
## Shows the keys, the latency and the count of corrections.

## The mode and its keys.
@export var hint := ""


func _process(_delta: float) -> void:
	if Tickhall.movement == null:
		text = "Joining. Is the server running? Start it with --levels godot-client/demo/levels"
	else:
		text = "%s    latency %d ms    corrections %d" % [hint, roundi(Tickhall.clock.latency * 1000.0), Tickhall.movement.corrections]
