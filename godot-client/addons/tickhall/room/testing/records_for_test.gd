extends TickhallRecords
## The records as a test awaits them. It goes on between two ticks, and not in the middle of the room's work.

var _ticked: Signal


func _init(ticked: Signal) -> void:
	_feature = TickhallRoom.this_room.records._feature
	_ticked = ticked


func _wait_for(order: String, args: Array) -> TickhallResult:
	var result: TickhallResult = await super(order, args)
	await _ticked
	return result


func _update(keys: PackedStringArray, change: Callable, make_public: bool) -> TickhallResult:
	var result: TickhallResult = await super(keys, change, make_public)
	await _ticked
	return result
