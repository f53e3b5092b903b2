class_name GameWindow
extends PanelContainer
## What the game's windows share. Each inherits window.tscn, and fills itself in [method _fill].

@onready var _status: Label = %Status
@onready var _close: Button = %Close


func _ready() -> void:
	_close.pressed.connect(hide)
	visibility_changed.connect(_on_visibility_changed)


## Shows a line at the foot of the window.
func tell(text: String) -> void:
	_status.text = text


## Sends a request to the rules, and shows what came of it.
func ask(request: String, value: Variant) -> void:
	finish(await Tickhall.request(request, value))


## Shows why a call failed, or else [param success], and fills the window anew.
func finish(result: TickhallResult, success: String = "") -> void:
	tell(success if result.ok else result.message)
	refresh()


func refresh() -> void:
	if visible:
		_fill()


## Returns a property that the rules gave this player.
func my(property: String, otherwise: Variant) -> Variant:
	return otherwise if Tickhall.me == null else Tickhall.me.props.get(property, otherwise)


func _fill() -> void:
	pass


func _on_visibility_changed() -> void:
	if visible:
		tell("")
		_close.grab_focus()
		_fill()
