extends RefCounted
## Runs a script's updates of records, and its deliveries.

const _Calls := preload("calls.gd")
const _Runtime := preload("runtime.gd")
const _Values := preload("values.gd")

# The server's limits, in bytes.
const _MAX_KEY := 256
const _MAX_RECORD := 256 * 1024
const _MAX_DELIVERY := 16 * 1024

var _runtime: _Runtime
var _updates: Dictionary[int, _Update] = {}
var _last_update := 0


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	TickhallRoom.this_room.records._feature = self
	runtime.bridge.serve("change_records", _change)
	runtime.bridge.serve("delivery", _offer)


## Returns why a text cannot be the key of a record or a counter, or "".
static func key_problem(key: String) -> String:
	var bytes := key.to_utf8_buffer().size()
	var is_key := bytes > 0 and bytes <= _MAX_KEY and not key.begins_with("@")
	for index in key.length() if is_key else 0:
		var code := key.unicode_at(index)
		is_key = is_key and code >= 0x20 and (code < 0x7f or code > 0x9f) and code != 0x10ffff
	return "" if is_key else '"%s" cannot be a key. Use 1 to %d bytes, with no control character and no @ at the start.' % [key.left(80).c_escape(), _MAX_KEY]


func wait_for(name: String, args: Array) -> TickhallResult:
	return await _runtime.calls.wait_for(name, args)


func update(keys: PackedStringArray, change: Callable, make_public: bool) -> TickhallResult:
	_last_update += 1
	var number := _last_update
	var waiting := _Update.new()
	waiting.keys = keys
	waiting.change = change
	_updates[number] = waiting
	_runtime.journal.on_undo(func() -> void: _updates.erase(number))
	var result := await wait_for("update_records", [number, keys, make_public])
	_updates.erase(number)
	return TickhallResult.success(waiting.values) if result.ok else result


func add(key: String, amount: int) -> void:
	var problem := key_problem(key)
	if problem.is_empty():
		_runtime.journal.tell("add_to_counter", [key, amount])
	else:
		_runtime.journal.complain("bad_key: " + problem)


## The sender is a player's entity id, or zero.
func deliver(sender: int, to: Variant, value: Dictionary) -> void:
	var is_name := to is String or to is StringName
	var problem := _Values.problem_in(value)
	var bytes := var_to_bytes(value) if problem.is_empty() else PackedByteArray()
	if not is_name and to is not int:
		_runtime.journal.complain("A delivery goes to a character's id or name, not to %s. Pass player.character." % type_string(typeof(to)))
	elif not problem.is_empty():
		_runtime.journal.complain("The delivery cannot be sent: its value%s. Send plain data, such as a name, an id or a Dictionary." % problem)
	elif bytes.size() > _MAX_DELIVERY:
		_runtime.journal.complain("delivery_too_large: the delivery has %d bytes, over the limit of %d. Send it in parts." % [bytes.size(), _MAX_DELIVERY])
	else:
		_runtime.journal.tell("deliver", [sender, 0, str(to), bytes] if is_name else [sender, to, "", bytes])


# In one stretch, what the function does to players counts only together with the records.
func _change(number: int, values: Array) -> Dictionary:
	var waiting := _updates[number]
	waiting.values = values
	var encoded: Array[PackedByteArray] = []
	_runtime.journal.begin()
	var result := _runtime.calls.consult(_call_change.bind(waiting), [])
	for index in values.size():
		if result.ok:
			result = _encode(waiting.keys[index], values[index], encoded)
	if not result.ok:
		_runtime.journal.fail()
	if _runtime.journal.end():
		return {"values": encoded}
	return {"failure": _Calls.SCRIPT_ERROR if result.ok else _Calls.failure_of(result)}


# Unlike callv, call makes a script error of parameters that do not fit.
func _call_change(waiting: _Update) -> Variant:
	_runtime.journal.running = waiting.change
	var returned: Variant = await waiting.change.bindv(waiting.values).call()
	if returned is Dictionary and not waiting.values.any(func(value: Variant) -> bool: return is_same(value, returned)):
		_runtime.journal.complain("The function of an update returned a new Dictionary. Change the one that it gets, as with assign() or merge().")
	return returned


func _encode(key: String, value: Variant, encoded: Array[PackedByteArray]) -> TickhallResult:
	var problem := _Values.problem_in(value)
	if not problem.is_empty():
		_runtime.journal.complain('The record "%s" cannot be stored: its value%s. Store plain data, such as a name, an id or a Dictionary.' % [key, problem])
		return TickhallResult.success()
	encoded.append(var_to_bytes(value))
	if encoded[-1].size() <= _MAX_RECORD:
		return TickhallResult.success()
	return TickhallResult.failure("record_too_large",
			'the record "%s" would have %d bytes, and the limit is %d; spread it over more records' % [key, encoded[-1].size(), _MAX_RECORD])


func _offer(id: int, details: Dictionary) -> bool:
	for code in _runtime.hooks.named("_on_delivery"):
		var delivery := TickhallDelivery.new()
		var own := details.duplicate(true)
		for key: String in own:
			delivery.set(key, own[key])
		if _runtime.calls.consult(code, [_runtime.seated[id], delivery]).ok:
			return true
	return false


class _Update:
	var keys: PackedStringArray
	var change: Callable
	var values: Array
