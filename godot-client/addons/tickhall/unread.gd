extends RefCounted
## Prints a failure whose result the game dropped without a look. The result holds it.

## Emptied when the result is read.
var message: String


func _init(failure: String) -> void:
	message = failure


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and not message.is_empty():
		push_warning("Tickhall: " + message)
