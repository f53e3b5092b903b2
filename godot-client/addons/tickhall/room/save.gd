extends RefCounted
## One player's save, or the room's, whose id is zero: the Dictionary that scripts change, and the parts as the server has them.

const _Journal := preload("journal.gd")
const _Bridge := preload("bridge.gd")
const _Part := preload("save_part.gd")

## Each key costs this many bytes beside its text and its value.
const _KEY_BYTES := 12

var live := {}
## The player or the room.
var player: WeakRef
## The bytes of the parts.
var size := 0
var is_present := true
## Whether Go rules have one of the parts open, and so may change it.
var is_shared: bool
## Where a script last reached for the save of a player who has left.
var reached_at := ""

# These four are for saves.gd.
var is_open := false
var is_touched := false
var is_aliased := false
var pins := 0

var _id: int
var _name: String
var _limit: int
var _reserved: Array
var _journal: _Journal
var _bridge: _Bridge
# Dropped once a script reads the save.
var _encoded: Dictionary
var _parts: Dictionary[String, _Part] = {}
# Equals live while nothing has changed, which one native comparison tells.
var _copy := {}
var _pulled_at := -1


func _init(id: int, name: String, lent: Dictionary, reserved: Array, journal: _Journal, bridge: _Bridge) -> void:
	_id = id
	_name = name
	_encoded = lent.parts
	_limit = lent.limit
	is_shared = lent.is_shared
	_reserved = reserved
	_journal = journal
	_bridge = bridge


func open() -> void:
	is_open = true
	_take(_encoded)
	_encoded = {}


## Takes in what Go rules have changed.
func pull() -> void:
	if _pulled_at != _journal.handovers and is_present:
		_pulled_at = _journal.handovers
		var changed: Variant = _bridge.ask("shared_parts", [_id])
		if changed is Dictionary:
			var parts: Dictionary = changed
			_take(parts)


## Enters the changes into the journal, and sends them to the server. Returns whether there were any.
func flush() -> bool:
	if live == _copy and not (is_touched and _has_new_container()):
		return false
	var has_changed := false
	for key: String in _parts.keys():
		if key not in live:
			has_changed = _change(key, null) or has_changed
	for key: Variant in live.keys():
		if key is not String and key is not StringName:
			live.erase(key)
			_journal.complain("The save of %s has the key %s. Use text, as in save[str(id)], or a Dictionary inside the save." % [_name, key])
		elif not _is_as_kept(str(key)):
			has_changed = _change(str(key), _Part.new(live[key])) or has_changed
	return has_changed


## Drops the changes since the last flush. Returns whether there were any.
func discard() -> bool:
	if live == _copy and not _has_new_container():
		return false
	live.clear()
	for key in _parts:
		live[key] = _parts[key].restored()
	return true


func _take(encoded: Dictionary) -> void:
	for key: String in encoded:
		var bytes: PackedByteArray = encoded[key]
		var value: Variant = bytes_to_var(bytes)
		if typeof(value) >= TYPE_DICTIONARY and typeof(live.get(key)) == typeof(value):
			_Part.refill(live[key], value)
		else:
			live[key] = value
		_keep(key, _Part.new(live[key], bytes))


# A container that was swapped for an equal one may now be in another save, so it must not be restored.
func _has_new_container() -> bool:
	for key in _parts:
		if typeof(_parts[key].value) >= TYPE_DICTIONARY and not is_same(live[key], _parts[key].value):
			return true
	return false


# Arrays compare their items by type too, and never fail on two of different types.
func _is_as_kept(key: String) -> bool:
	return key in _parts and is_same(live[key], _parts[key].value) and [live[key]] == [_copy[key]]


func _change(key: String, part: _Part) -> bool:
	var before: _Part = _parts.get(key)
	var is_change := part == null or before == null or part.bytes != before.bytes
	var problem := _problem_with(key, part, before) if is_change else ""
	if not problem.is_empty():
		_put_back(key, before)
		_journal.complain(problem)
		return false
	_keep(key, part)
	_journal.on_undo(_undo.bind(key, before, is_change))
	if is_change and is_shared:
		_bridge.ask("save_part", [_id, key, _bytes_of(part)])
	elif is_change:
		_bridge.tell("save_part", [_id, key, _bytes_of(part)])
	return is_change


func _problem_with(key: String, part: _Part, before: _Part) -> String:
	if not is_present:
		return "%s has left, so save.%s cannot be changed%s. Check is_present after an await, and use records.deliver for one who is away." % [_name, key, reached_at]
	if key in _reserved:
		return "save.%s is kept for the stock rules. Choose another key%s." % [key, "" if _id == 0 else ", or use stat() and add_stat()"]
	if part != null and not part.problem.is_empty():
		return "The save of %s cannot be stored: save.%s%s. Save plain data, such as a name, an id or a Dictionary." % [_name, key, part.problem]
	var growth := _size_of(key, part) - _size_of(key, before)
	if growth > 0 and size + growth > _limit:
		return "save.%s would take the save of %s to %d bytes, over the limit of %d. Save less, or raise --max-save." % [key, _name, size + growth, _limit]
	return ""


func _undo(key: String, before: _Part, was_sent: bool) -> void:
	_put_back(key, before)
	_keep(key, before)
	if was_sent:
		_bridge.tell("save_part", [_id, key, _bytes_of(before)])


func _put_back(key: String, part: _Part) -> void:
	if part == null:
		live.erase(key)
	else:
		live[key] = part.restored()


func _keep(key: String, part: _Part) -> void:
	var before: _Part = _parts.get(key)
	size += _size_of(key, part) - _size_of(key, before)
	if part == null:
		_parts.erase(key)
		_copy.erase(key)
	else:
		_parts[key] = part
		_copy[key] = bytes_to_var(part.bytes)


static func _size_of(key: String, part: _Part) -> int:
	return 0 if part == null else key.to_utf8_buffer().size() + _KEY_BYTES + part.bytes.size()


static func _bytes_of(part: _Part) -> PackedByteArray:
	return PackedByteArray() if part == null else part.bytes
