class_name Hud
extends CanvasLayer
## What lies over every level: it opens the windows, and lets the hero use what they stand at.

## The windows that a key opens, by its action.
const SHORTCUTS: Dictionary[String, String] = {"bag": "Bag", "trade": "Trade", "friends": "Friends", "menu": "Menu"}

@export var world: TickhallWorld

var _spot: Spot

@onready var _windows: Control = %Windows
@onready var _shade: Control = %Shade
@onready var _prompt: Label = %Prompt
@onready var _toasts: Toasts = %Toasts
@onready var _menu: Menu = %Menu


func _ready() -> void:
	Tickhall.joined.connect(_on_joined)
	Tickhall.left.connect(_on_stopped)
	world.join_failed.connect(_on_stopped)


func _process(_delta: float) -> void:
	var is_free := _open_window() == null
	world.read_input = is_free
	_shade.visible = not is_free
	_spot = Spot.nearest_to(world.player as Node2D) if is_free and Tickhall.me != null else null
	_prompt.visible = _spot != null
	if _spot != null:
		_prompt.text = "E   " + _spot.prompt


func _unhandled_input(event: InputEvent) -> void:
	if _open_window() != null:
		if event.is_action_pressed("ui_cancel") or event.is_action_pressed("menu"):
			close()
	elif event.is_action_pressed("use") and _spot != null:
		await _use(_spot)
	else:
		for action in SHORTCUTS:
			if event.is_action_pressed(action):
				open(SHORTCUTS[action])


func open(window: String) -> void:
	close()
	(_windows.get_node(window) as Control).show()


func close() -> void:
	for window: Control in _windows.get_children():
		window.hide()


func _open_window() -> Control:
	for window: Control in _windows.get_children():
		if window.visible:
			return window
	return null


func _use(spot: Spot) -> void:
	if not spot.window.is_empty():
		open(spot.window)
		return
	var result := await spot.use()
	_toasts.add(str(result.value) if result.ok else result.message)


func _on_joined() -> void:
	if not Tickhall.me.props.has("calling"):
		open("Calling")


func _on_stopped(_code: String, message: String) -> void:
	open("Menu")
	_menu.tell(message)


func _on_shade_gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		close()
