extends RefCounted
## One key of a save as it stood at a moment, with the means to put it back in place.

const _Values := preload("values.gd")

## The value itself, which the script may go on to change.
var value: Variant
var bytes: PackedByteArray
## Why the value cannot be stored, or "".
var problem: String

var _containers: Array = []
var _contents: Array = []


func _init(of: Variant, encoded := PackedByteArray()) -> void:
	value = of
	problem = _Values.problem_in(value, _containers)
	bytes = var_to_bytes(value) if encoded.is_empty() and problem.is_empty() else encoded
	for container: Variant in _containers:
		@warning_ignore("unsafe_method_access")
		_contents.append(container.duplicate())


## Gives each Array and Dictionary its old content again, so a script's references to them stay good.
func restored() -> Variant:
	for index in _containers.size():
		refill(_containers[index], _contents[index])
	return value


## Gives a container the content of another of its type.
static func refill(container: Variant, content: Variant) -> void:
	@warning_ignore_start("unsafe_method_access")
	if typeof(container) > TYPE_ARRAY:
		container.clear()
		container.append_array(content)
	elif not container.is_read_only():
		container.assign(content.duplicate())
	@warning_ignore_restore("unsafe_method_access")
