extends TickhallRoom


# As long as a large level may take to bake its navigation.
func _ready() -> void:
	OS.delay_msec(4500)
