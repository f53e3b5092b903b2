extends RefCounted
## Passes clients' requests to the _request_ methods of the level's TickhallRoom nodes.

const _Calls := preload("calls.gd")
const _Runtime := preload("runtime.gd")
const _Signature := preload("signature.gd")
const _Values := preload("values.gd")

const _PREFIX := "_request_"

var _runtime: _Runtime
var _handlers: Dictionary[String, _Signature] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.opened.connect(_list)
	runtime.bridge.serve("request", _answer)


func _list() -> void:
	for room in _runtime.hooks.rooms:
		var script: Script = room.get_script()
		var seen: Dictionary[String, bool] = {}
		# An override comes before the method that it hides.
		for method: Dictionary in script.get_script_method_list():
			var name: String = method.name
			if name.begins_with(_PREFIX) and name not in seen:
				seen[name] = true
				_add(name.trim_prefix(_PREFIX), _Signature.new(Callable(room, name), method), script.resource_path)


func _add(request: String, signature: _Signature, path: String) -> void:
	var problem := signature.problem
	if request in _handlers:
		problem = "another TickhallRoom of the level has it too. Rename one of them"
	elif not _Values.is_name(request):
		problem = "a request's name has 1 to 64 bytes. Rename it"
	if problem.is_empty():
		_handlers[request] = signature
		_runtime.bridge.tell("handle", [request])
	else:
		push_error("%s%s of %s answers no request: %s." % [_PREFIX, request, path, problem])


func _answer(number: int, request: String, id: int, bytes: PackedByteArray) -> void:
	var signature := _handlers[request]
	var args: Array = [_runtime.seated[id]]
	var problem := signature.fill(args, bytes_to_var(bytes))
	if not signature.code.is_valid():
		_refuse({"code": "unknown_message", "message": 'the TickhallRoom that answered "%s" was freed' % request}, number)
	elif problem.is_empty():
		_runtime.calls.run(signature.code, args, _reply.bind(number, request), _refuse.bind(number))
	else:
		_refuse({"code": "bad_request", "message": "%s: %s" % [request, problem]}, number)


func _reply(returned: Variant, number: int, request: String) -> void:
	_runtime.calls.check_failure(returned)
	var result: TickhallResult = returned if typeof(returned) == TYPE_OBJECT and is_instance_valid(returned) and returned is TickhallResult else TickhallResult.success(returned)
	_runtime.journal.tell("reply", [number, _Calls.failure_of(result), _runtime.values.of_message(request, result.value)])


func _refuse(failure: Dictionary, number: int) -> void:
	_runtime.bridge.tell("reply", [number, failure, PackedByteArray()])
