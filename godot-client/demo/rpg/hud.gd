extends CanvasLayer
## Shows the player's health and loot. The stock rules keep both.

## What to do in this level.
@export var hint := ""

var _trouble := ""

@onready var _health: ProgressBar = %Health
@onready var _gold: Label = %Gold
@onready var _keys: Label = %Keys
@onready var _banner: Label = %Banner


func _ready() -> void:
	($"../TickhallCaster" as TickhallCaster).used.connect(Callable($"../Things/Hero", &"act"))
	($"../TickhallWorld" as TickhallWorld).join_failed.connect(_on_trouble)
	Tickhall.left.connect(_on_trouble)


func _process(_delta: float) -> void:
	if Tickhall.me == null:
		_banner.text = _trouble
		return
	var stats := Tickhall.me.props
	_health.max_value = stats.get("max_health", 1)
	_health.value = stats.get("health", 0)
	_gold.text = str(stats.get("gold", 0))
	_keys.text = str(stats.get("key", 0))
	if Tickhall.state == TickhallClient.State.RECONNECTING:
		_banner.text = "Reconnecting…"
	else:
		_banner.text = "You fell. You will wake in a moment." if _health.value == 0 else hint


func _on_trouble(_code: String, message: String) -> void:
	_trouble = message + "\nChoose a place in the menu to play again."
