## A request's arguments on their way into JSON, which would turn much else into text without a word.

const _MAX_DEPTH: int = 32
## Godot reads every JSON number as a float, which holds integers up to this one.
const _LARGEST_EXACT: int = 1 << 53
const _LISTS: Array[int] = [
	TYPE_ARRAY, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_INT64_ARRAY,
	TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY, TYPE_PACKED_STRING_ARRAY,
]


## Names the first value that JSON would change, and the fix. It returns "" if there is none.
static func fault_in(value: Variant, path: String = "", depth: int = 0) -> String:
	if depth > _MAX_DEPTH:
		return "%s is nested over %d deep, or holds itself. Flatten it." % [path.get_slice(".", 0), _MAX_DEPTH]
	if value is Dictionary or typeof(value) in _LISTS:
		return _fault_inside(value, path, depth)
	if value is int and (value > _LARGEST_EXACT or value < -_LARGEST_EXACT):
		return "%s is past 2^53, and would come back rounded. Send it as text, with str()." % path
	if value is float and not (value > -INF and value < INF):
		return "%s is %s, which JSON cannot hold. Send a finite number." % [path, value]
	if typeof(value) in [TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME]:
		return ""
	return (
		"%s is of the type %s, which JSON cannot hold. " % [path, type_string(typeof(value))]
		+ "Send numbers, text, booleans, arrays and dictionaries, or convert it with var_to_str()."
	)


## A SpinBox gives 4.0, which the gateway would not take for a capacity.
static func with_integers(arguments: Dictionary) -> Dictionary:
	var converted: Dictionary = arguments.duplicate()
	for key: Variant in arguments:
		if arguments[key] is float:
			var number: float = arguments[key]
			if number == int(number):
				converted[key] = int(number)
	return converted


static func _fault_inside(holder: Variant, path: String, depth: int) -> String:
	var is_list: bool = holder is not Dictionary
	for key: Variant in range(len(holder)) if is_list else holder:
		var inner: String = str(key) if path.is_empty() else "%s.%s" % [path, key]
		if not (is_list or key is String or key is StringName):
			return "The key of %s is not text, and would come back as text. Convert it with str()." % inner
		var fault: String = fault_in(holder[key], inner, depth + 1)
		if not fault.is_empty():
			return fault
	return ""
