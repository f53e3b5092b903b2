extends Node2D
## Flies to and fro over the alley.


func _physics_process(_delta: float) -> void:
	if TickhallRoom.is_server():
		position.x = pingpong(TickhallRoom.this_room.now() * 300.0, 600.0) - 300.0
