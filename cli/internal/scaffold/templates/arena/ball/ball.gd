class_name Ball
extends RigidBody3D
## The ball. The server simulates it, and its TickhallSync shows it to the players.

## For each team, the account of whoever shot or pushed it last.
var last_player: Dictionary[int, int] = {}

@onready var _sync: TickhallSync = $TickhallSync


func _ready() -> void:
	_sync.played.connect(_on_played)


## Ends the ball with a bang that every player sees.
func burst() -> void:
	_sync.play("burst")
	queue_free()


func _on_played(event_name: String, _value: Variant) -> void:
	if event_name == "burst":
		Effects.burst(self, global_position, Color.GOLD, 4.0)
