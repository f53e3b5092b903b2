extends CanvasLayer
## Names the keys, and tells the player why the game stands still.

@export var hint := "":
	set(value):
		hint = value
		($Hint as Label).text = hint
## The node that joins the level, if one does.
@export var world: TickhallWorld

@onready var _notice: Label = $Notice


func _ready() -> void:
	Tickhall.left.connect(_on_left)
	Tickhall.reconnecting.connect(_on_reconnecting)
	Tickhall.state_changed.connect(_on_state_changed)
	if world != null:
		world.join_failed.connect(_on_join_failed)


## Shows a message in the middle of the screen. An empty one hides it.
func tell(message: String) -> void:
	_notice.text = message
	_notice.visible = not message.is_empty()


func _on_join_failed(_code: String, message: String) -> void:
	push_error(message)
	tell(message)


func _on_left(_code: String, message: String) -> void:
	tell(message)


func _on_reconnecting(_code: String, _message: String) -> void:
	tell("Reconnecting…")


func _on_state_changed(state: TickhallClient.State) -> void:
	if state == TickhallClient.State.PLAYING:
		tell("")
