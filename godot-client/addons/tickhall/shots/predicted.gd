extends RefCounted
## Keeps the synced scenes that the player's own step adds, such as bullets. Each stands in for
## the server's, which appears a round trip and a render delay later.

## The entity outlived its stand-in, and must be shown now.
signal outlived(entity: TickhallEntity)

const _STANDS_IN_SECONDS := 2.0
## After a correction, the server may have fired a few steps sooner or later.
const _MOST_STEPS_APART := 10

var _unmatched: Array[_Shot] = []


## Returns whether a step has just added the parent of [param sync], which then runs by itself.
func adopt(sync: TickhallSync) -> bool:
	var input := TickhallInput._current
	if input == null or input.is_replay or sync.get_parent().owner != null:
		return false
	var shot := _Shot.new(sync, input._number)
	_unmatched.append(shot)
	sync.get_tree().create_timer(_STANDS_IN_SECONDS).timeout.connect(_end.bind(shot))
	return true


## Returns whether a stand-in shows [param entity], which the player's step of that number made from [param scene].
func claim(entity: TickhallEntity, scene: String, step: int) -> bool:
	var nearest: _Shot = null
	for shot in _unmatched:
		if shot.scene == scene and absi(shot.step - step) < (_MOST_STEPS_APART + 1 if nearest == null else absi(nearest.step - step)):
			nearest = shot
	if nearest != null:
		_unmatched.erase(nearest)
		nearest.stand_in_for(entity)
	return nearest != null


func _end(shot: _Shot) -> void:
	_unmatched.erase(shot)
	var entity := shot.entity
	shot.end()
	if entity != null:
		outlived.emit(entity)


class _Shot:
	var scene: String
	var step: int
	var entity: TickhallEntity

	var _sync: TickhallSync
	var _played: Dictionary[String, bool] = {}

	func _init(sync: TickhallSync, number: int) -> void:
		_sync = sync
		scene = sync.get_parent().scene_file_path
		step = number
		sync.played.connect(_note_played)

	func stand_in_for(original: TickhallEntity) -> void:
		entity = original
		entity.removed.connect(end)
		entity.event.connect(_play_if_new)

	func end() -> void:
		entity = null
		if is_instance_valid(_sync):
			_sync.get_parent().queue_free()

	func _note_played(event_name: String, _value: Variant) -> void:
		_played[event_name] = true

	# Only the server may know of a hit, but the stand-in plays the rest itself.
	func _play_if_new(event_name: String, value: Variant) -> void:
		if is_instance_valid(_sync) and not _played.has(event_name):
			_sync.played.emit(event_name, value)
			_played.erase(event_name)
