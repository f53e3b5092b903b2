extends RefCounted
## Checks what a script hands to the server, so that a mistake is reported at the script's own line.

const _Journal := preload("journal.gd")

const _MAX_NAME := 64
const _MAX_DEPTH := 64
## What one entity's properties may hold, and its events of one tick.
const _MAX_OF_ENTITY := 256 * 1024

var max_message := 0

var _journal: _Journal


func _init(journal: _Journal) -> void:
	_journal = journal


## Returns where [param value] holds what cannot leave this process, as in "[2] is an Object", or "".
## It adds each container that it meets to [param containers].
static func problem_in(value: Variant, containers: Array = [], depth: int = 0) -> String:
	var type := typeof(value)
	if type < TYPE_RID:
		return ""
	if type < TYPE_DICTIONARY:
		return " is %s %s" % ["an" if type <= TYPE_OBJECT else "a", type_string(type)]
	if depth == _MAX_DEPTH:
		return " is nested over %d deep, or holds itself" % _MAX_DEPTH
	containers.append(value)
	if type > TYPE_ARRAY:
		return ""
	return _problem_in_array(value, containers, depth + 1) if type == TYPE_ARRAY else _problem_in_dictionary(value, containers, depth + 1)


static func is_name(text: String) -> bool:
	return not text.is_empty() and not text.begins_with("@") and text.to_utf8_buffer().size() <= _MAX_NAME


func check_name(text: String) -> bool:
	if is_name(text):
		return true
	_journal.complain('"%s" cannot be a name. Use 1 to %d bytes that do not start with @.' % [text.left(100), _MAX_NAME])
	return false


func check_vector(value: Variant) -> bool:
	if typeof(value) in [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I]:
		return true
	_journal.complain("A vector is needed, not %s. Pass a Vector2, or in 3D a Vector3." % type_string(typeof(value)))
	return false


## Returns the bytes of a message's value, or none after a complaint.
func of_message(name: String, value: Variant) -> PackedByteArray:
	return _encode("message", name, value, max_message)


## Returns the bytes of a property's or an event's value, or none after a complaint.
func of_entity(what: String, name: String, value: Variant) -> PackedByteArray:
	return _encode(what, name, value, _MAX_OF_ENTITY - _MAX_NAME)


func _encode(what: String, name: String, value: Variant, limit: int) -> PackedByteArray:
	if not check_name(name):
		return PackedByteArray()
	var problem := problem_in(value)
	if not problem.is_empty():
		_journal.complain('The %s "%s" cannot be sent: its value%s. Send plain data, such as a name, an id or a Dictionary.' % [what, name, problem])
		return PackedByteArray()
	var bytes := var_to_bytes(value)
	if bytes.size() > limit:
		_journal.complain('The %s "%s" has %d bytes, over the limit of %d. Send it in parts.' % [what, name, bytes.size(), limit])
		return PackedByteArray()
	return bytes


static func _problem_in_array(value: Variant, containers: Array, depth: int) -> String:
	var array: Array = value
	if _is_local(array.get_typed_builtin()):
		return " is an Array of the type %s" % type_string(array.get_typed_builtin())
	for index in array.size():
		if typeof(array[index]) >= TYPE_RID:
			var problem := problem_in(array[index], containers, depth)
			if not problem.is_empty():
				return "[%d]%s" % [index, problem]
	return ""


static func _problem_in_dictionary(value: Variant, containers: Array, depth: int) -> String:
	var dictionary: Dictionary = value
	if _is_local(dictionary.get_typed_key_builtin()) or _is_local(dictionary.get_typed_value_builtin()):
		return " is a Dictionary of the type Object"
	for key: Variant in dictionary:
		if typeof(key) >= TYPE_RID and not problem_in(key, [], depth).is_empty():
			return " has a key that%s" % problem_in(key, [], depth)
		if typeof(dictionary[key]) >= TYPE_RID:
			var problem := problem_in(dictionary[key], containers, depth)
			if not problem.is_empty():
				return "[%s]%s" % [JSON.stringify(key), problem]
	return ""


static func _is_local(type: int) -> bool:
	return type >= TYPE_RID and type < TYPE_DICTIONARY
