extends RefCounted
## The parameters of a _request_ method, which a client's value must fit.

var code: Callable
## Why no client can call the method, or "".
var problem := ""

var _parameters: Array[_Parameter] = []
var _required: int

static var _types: Dictionary[String, int] = {}


func _init(method: Callable, details: Dictionary) -> void:
	code = method
	var declared: Array = details.args
	var defaults: Array = details.default_args
	if declared.is_empty() or (declared[0].type != TYPE_NIL and declared[0]["class_name"] != &"TickhallPlayer"):
		problem = "its first parameter must be the player. Begin with (player: TickhallPlayer), or rename it if it is no request"
	_required = declared.size() - 1 - defaults.size()
	for each: Dictionary in declared.slice(1):
		var parameter := _Parameter.new()
		parameter.name = each.name
		parameter.type = each.type
		if parameter.type == TYPE_ARRAY or parameter.type == TYPE_DICTIONARY:
			for type_name in str(each.hint_string).split(";", false):
				parameter.item_types.append(_type_named(type_name))
		if parameter.type in [TYPE_RID, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL] or TYPE_OBJECT in parameter.item_types:
			problem = "a client cannot send an object as %s. Take a name, an id or a Dictionary" % parameter.name
		_parameters.append(parameter)


## Adds the arguments that [param value] stands for to [param args], or returns why it does not fit.
## A method with several parameters takes an Array of them.
func fill(args: Array, value: Variant) -> String:
	if _parameters.is_empty() or (typeof(value) == TYPE_NIL and _required <= 0):
		return ""
	if _parameters.size() == 1:
		return _parameters[0].add(args, value)
	var values: Array = value if value is Array else [value]
	if values.size() < _required or values.size() > _parameters.size():
		return "send an Array of [%s]" % ", ".join(_parameters.map(func(each: _Parameter) -> String: return each.name))
	for index in values.size():
		var misfit := _parameters[index].add(args, values[index])
		if not misfit.is_empty():
			return misfit
	return ""


static func _type_named(type_name: String) -> int:
	if _types.is_empty():
		_types["Variant"] = TYPE_NIL
		for type in TYPE_MAX:
			_types[type_string(type)] = type
	# An enum is named with its script or class, and holds ints.
	return _types.get(type_name, TYPE_INT if "." in type_name else TYPE_OBJECT)


class _Parameter:
	# The pairs of what is sent and what is wanted that lose nothing.
	const _WIDENINGS: Array[Vector2i] = [
		Vector2i(TYPE_INT, TYPE_FLOAT), Vector2i(TYPE_STRING, TYPE_STRING_NAME), Vector2i(TYPE_STRING_NAME, TYPE_STRING),
		Vector2i(TYPE_VECTOR2I, TYPE_VECTOR2), Vector2i(TYPE_VECTOR3I, TYPE_VECTOR3),
	]
	const _LARGEST_WHOLE := 9007199254740992.0

	var name: String
	var type: int
	# Of a typed Array's items, or a typed Dictionary's keys and values.
	var item_types: Array[int] = []

	func add(args: Array, value: Variant) -> String:
		if not _fits(value, type):
			return _misfit(name, value, type)
		if type == TYPE_ARRAY:
			var array: Array = value
			return _add_array(args, array)
		if type == TYPE_DICTIONARY:
			var dictionary: Dictionary = value
			return _add_dictionary(args, dictionary)
		args.append(_converted(value, type))
		return ""

	# A container is always built anew, since a type that the client gave it would make the script's changes fail.
	func _add_array(args: Array, sent: Array) -> String:
		var wanted: int = TYPE_NIL if item_types.is_empty() else item_types[0]
		var array := [] if wanted == TYPE_NIL else Array([], wanted, &"", null)
		for item: Variant in sent:
			if not _fits(item, wanted):
				return _misfit("each item of " + name, item, wanted)
			array.append(_converted(item, wanted))
		args.append(array)
		return ""

	func _add_dictionary(args: Array, sent: Dictionary) -> String:
		var of_key: int = TYPE_NIL if item_types.is_empty() else item_types[0]
		var of_value: int = TYPE_NIL if item_types.is_empty() else item_types[1]
		var dictionary := {} if item_types.is_empty() else Dictionary({}, of_key, &"", null, of_value, &"", null)
		for key: Variant in sent:
			if not _fits(key, of_key):
				return _misfit("each key of " + name, key, of_key)
			if not _fits(sent[key], of_value):
				return _misfit("each value of " + name, sent[key], of_value)
			dictionary[_converted(key, of_key)] = _converted(sent[key], of_value)
		args.append(dictionary)
		return ""

	static func _fits(value: Variant, wanted: int) -> bool:
		if value is float and wanted == TYPE_INT:
			var number: float = value
			return number == floorf(number) and absf(number) <= _LARGEST_WHOLE
		return wanted == TYPE_NIL or typeof(value) == wanted or Vector2i(typeof(value), wanted) in _WIDENINGS

	static func _converted(value: Variant, wanted: int) -> Variant:
		return value if wanted == TYPE_NIL else type_convert(value, wanted)

	static func _misfit(what: String, value: Variant, wanted: int) -> String:
		return "%s must be of the type %s, not %s" % [what, type_string(wanted), "null" if typeof(value) == TYPE_NIL else type_string(typeof(value))]
