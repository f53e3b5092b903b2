extends Node
## The node on which the tests' RPCs land.

signal heard(method: String, sender: int, value: Variant)


@rpc("any_peer", "reliable")
func reliable(value: Variant) -> void:
	_hear("reliable", value)


@rpc("any_peer", "unreliable")
func unreliable(value: Variant) -> void:
	_hear("unreliable", value)


@rpc("any_peer", "call_remote", "unreliable_ordered", 3)
func ordered(value: Variant) -> void:
	_hear("ordered", value)


@rpc("any_peer", "call_local", "reliable")
func local(value: Variant) -> void:
	_hear("local", value)


@rpc("authority", "reliable")
func commanded(value: Variant) -> void:
	_hear("commanded", value)


func _hear(method: String, value: Variant) -> void:
	heard.emit(method, multiplayer.get_remote_sender_id(), value)
