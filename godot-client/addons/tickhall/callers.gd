## Holds the functions that await the add-on, so that their nodes may be freed meanwhile.
##
## When a node is freed in an await, by a change of scene or as the game closes, Godot drops its
## suspended function without releasing the locals, and reports those as leaks at exit. If
## something else still holds that function, Godot does release them. The game's code does not resume.

static var _noted: Dictionary[Signal, bool] = {}
static var _held: Dictionary[Object, bool] = {}


## Call it just before awaiting [param awaited]. The callers suspend later, so they are gathered later.
static func note(awaited: Signal) -> void:
	if _noted.is_empty():
		gather.call_deferred()
	_noted[awaited] = true


## Must run before a noted signal fires: a function that has resumed no longer leads to its caller.
static func gather() -> void:
	if _noted.is_empty():
		return
	for function: Object in _held.keys():
		if not function.call(&"is_valid", true):
			var _erased: bool = _held.erase(function)
	for awaited: Signal in _noted:
		_hold_all_that_await(awaited)
	_noted.clear()


# An await is a connection with the suspended function bound to it. Scripts cannot name that
# class, so an engine that works otherwise yields nothing here, and no error.
static func _hold_all_that_await(awaited: Signal) -> void:
	for connection: Dictionary in awaited.get_connections():
		var resume: Callable = connection["callable"]
		for bound: Variant in resume.get_bound_arguments():
			var function: Object = bound if typeof(bound) == TYPE_OBJECT else null
			if function != null and function.is_class("GDScriptFunctionState") and function.has_method(&"is_valid"):
				_held[function] = true
				_hold_all_that_await(Signal(function, &"completed"))
