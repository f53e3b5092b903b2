extends CanvasLayer

@onready var _label: Label = $Label


func _process(_delta: float) -> void:
	_label.text = "Gold: %d" % (0 if Tickhall.me == null else Tickhall.me.props.get("gold", 0))
	assert(not TickhallRoom.is_server())
