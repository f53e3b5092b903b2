extends RefCounted
## The level's TickhallRoom nodes, and the hooks that their scripts override.

const _Calls := preload("calls.gd")

var rooms: Array[TickhallRoom] = []

var _calls: _Calls
var _by_name: Dictionary[String, Array] = {}


func _init(calls: _Calls) -> void:
	_calls = calls


func add(room: TickhallRoom) -> void:
	rooms.append(room)
	var script: Script = room.get_script()
	var seen: Dictionary[String, bool] = {}
	# The list has a method once for each script that declares it, and TickhallRoom declares every hook.
	for method: Dictionary in script.get_script_method_list():
		var name: String = method.name
		if name in seen:
			var overrides: Array = _by_name.get_or_add(name, [])
			if Callable(room, name) not in overrides:
				overrides.append(Callable(room, name))
		seen[name] = true


func names() -> Array:
	return _by_name.keys()


## Returns the hook of each room that has it, in the order of the tree.
func named(hook: String) -> Array[Callable]:
	var found: Array[Callable] = []
	for code: Callable in _by_name.get(hook, []):
		if code.is_valid():
			found.append(code)
	return found


func notify(hook: String, args: Array) -> void:
	for code in named(hook):
		_calls.run(code, args)


## Returns the first refusal, as the server takes it, or an empty Dictionary.
func consult(hook: String, args: Array) -> Dictionary:
	for code in named(hook):
		var result := _calls.consult(code, args)
		if not result.ok:
			return _Calls.failure_of(result)
	return {}
