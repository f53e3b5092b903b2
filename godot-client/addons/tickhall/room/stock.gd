extends RefCounted
## Runs the hooks by which a script extends the stock rules.

const _Calls := preload("calls.gd")
const _Runtime := preload("runtime.gd")

var _runtime: _Runtime


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.bridge.serve("hurting", _adjust)
	runtime.bridge.serve("died", _report_death)
	runtime.bridge.serve("chat", _filter)
	runtime.bridge.serve("allow", _allow)


func _adjust(target: int, amount: int, by: int) -> int:
	for code in _runtime.hooks.named("_on_hurt"):
		var node := _runtime.entities.node_of(target)
		if node != null:
			var result := _runtime.calls.consult(code, [node, amount, _runtime.entities.node_of(by)])
			if result.value is int or result.value is float:
				amount = result.value
	return amount


func _report_death(victim: int, killer: int) -> void:
	var node := _runtime.entities.node_of(victim)
	if node != null:
		_runtime.hooks.notify("_on_death", [node, _runtime.entities.node_of(killer)])


func _filter(id: int, text: String, channel: String) -> Dictionary:
	for code in _runtime.hooks.named("_on_chat"):
		var result := _runtime.calls.consult(code, [_runtime.seated[id], text, channel])
		if not result.ok:
			return {"failure": _Calls.failure_of(result)}
		if result.value is String or result.value is StringName:
			text = result.value
	return {"text": text}


func _allow(hook: String, id: int, node_id: String) -> Dictionary:
	return _runtime.hooks.consult(hook, [_runtime.seated[id], TickhallLevel.find(_runtime.level, node_id)])
