extends Label
## Shows the keys, the latency and the count of corrections.

## The mode and its keys.
@export var hint := ""


func _process(_delta: float) -> void:
	var client := get_tree().get_first_node_in_group(TickhallClient.GROUP) as TickhallClient
	if client == null or client.movement == null:
		text = "Joining. Is the server running? Start it with --levels godot-client/demo/levels"
	else:
		text = "%s    latency %d ms    corrections %d" % [hint, roundi(client.clock.latency * 1000.0), client.movement.corrections]
