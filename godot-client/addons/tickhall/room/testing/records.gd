extends RefCounted
## Keeps the records and counters of a TickhallTestRoom. Each method gives the arguments that resume a script: a failure and a value.

const _Feature := preload("../records.gd")

const _MAX_IN_UPDATE := 16
const _MAX_IN_PAGE := 100

var counters: Dictionary[String, int] = {}

# Each has key, value, version and is_public.
var _stored: Dictionary[String, Dictionary] = {}


func read(key: String) -> Array:
	return [_check([key]), _value_of(key)]


func count(key: String) -> Array:
	return [_check([key]), counters.get(key, 0)]


func list(prefix: String, after: String, limit: int) -> Array:
	if limit < 0 or limit > _MAX_IN_PAGE:
		return [{"code": "bad_request", "message": "a page has 1 to %d records, not %d" % [_MAX_IN_PAGE, limit]}, null]
	var keys := _stored.keys().filter(func(key: String) -> bool: return key.begins_with(prefix) and key > after)
	keys.sort()
	var page := keys.slice(0, limit if limit > 0 else _MAX_IN_PAGE)
	var listed := page.map(func(key: String) -> Dictionary: return _stored[key].duplicate(true))
	return [{}, {"records": listed, "next": page[-1] if page.size() < keys.size() else ""}]


## [param change] takes the values, and answers as the runtime's "change_records" does.
func update(keys: PackedStringArray, change: Callable, make_public: bool) -> Array:
	var failure := _check(keys)
	if not failure.is_empty():
		return [failure, null]
	var changed: Dictionary = change.call(Array(keys).map(_value_of))
	var values: Array = changed.get("values", [])
	for index in values.size():
		var bytes: PackedByteArray = values[index]
		var value: Dictionary = bytes_to_var(bytes)
		_put(keys[index], value, make_public or _is_public(keys[index]))
	return [changed.get("failure", {}), null]


func delete(key: String) -> Array:
	_stored.erase(key)
	return [_check([key]), null]


func set_public(key: String, is_public: bool) -> Array:
	if key in _stored:
		_put(key, _value_of(key), is_public)
		return [{}, null]
	return [_check([key]).merged({"code": "record_not_found", "message": 'there is no record "%s"; update it first' % key}), null]


func _put(key: String, value: Dictionary, is_public: bool) -> void:
	if value.is_empty():
		_stored.erase(key)
	elif var_to_bytes(value) != var_to_bytes(_value_of(key)) or is_public != _is_public(key):
		var version: int = _stored[key].version if key in _stored else 0
		_stored[key] = {"key": key, "value": value, "version": version + 1, "is_public": is_public}


func _value_of(key: String) -> Dictionary:
	var value: Dictionary = _stored[key].value if key in _stored else {}
	return value.duplicate(true)


func _is_public(key: String) -> bool:
	return key in _stored and _stored[key].is_public


static func _check(keys: PackedStringArray) -> Dictionary:
	if keys.is_empty() or keys.size() > _MAX_IN_UPDATE:
		return {"code": "bad_request", "message": "an update takes 1 to %d records, not %d" % [_MAX_IN_UPDATE, keys.size()]}
	for key in keys:
		var problem := 'the update names the record "%s" twice' % key if keys.count(key) > 1 else _Feature.key_problem(key)
		if not problem.is_empty():
			return {"code": "bad_key", "message": problem}
	return {}
