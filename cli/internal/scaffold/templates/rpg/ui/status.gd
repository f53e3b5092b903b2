extends Control
## The corner of the HUD that shows the hero's health, gold and goal.

@onready var _name: Label = %HeroName
@onready var _health: ProgressBar = %Health
@onready var _gold: Label = %Gold
@onready var _goal: Label = %Goal


func _process(_delta: float) -> void:
	visible = Tickhall.me != null
	if not visible:
		return
	var props := Tickhall.me.props
	_name.text = Tickhall.me.name
	_health.max_value = props.get("max_health", 1)
	_health.value = props.get("health", 0)
	_gold.text = str(props.get("gold", 0))
	_goal.text = props.get("goal", "")
	_goal.visible = not _goal.text.is_empty()
