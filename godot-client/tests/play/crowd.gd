extends "res://tests/harness/driven.gd"
## Many clients in one process at 5 fps. Its arguments are the URL and their number.
##
## A line is "join VERSION", "twins" (each account joins a second time) or "guests" (each logs in
## anew). The event "done" follows it. Whatever stops a client's play is the event "stopped".

const PASSWORD := "correct horse battery"
## Logins take turns, since a server hashes only a few passwords at once.
const AT_ONCE := 20

var _url: String
var _clients: Array[TickhallClient] = []
var _busy := 0


func run(args: PackedStringArray) -> void:
	Engine.max_fps = 5
	_url = args[0]
	for index: int in args[1].to_int():
		_clients.append(_new_client())
		_clients[-1].left.connect(_on_stopped)
		_clients[-1].reconnecting.connect(_on_stopped)
	await _for_each(_register)
	while true:
		var words := (await read_line()).split(" ")
		match words[0]:
			"join":
				await _for_each(_join.bind(words[1]))
			"twins":
				await _for_each(_twin)
			"guests":
				await _for_each(_guest)
		emit("done")


func _new_client() -> TickhallClient:
	var client := TickhallClient.new()
	client.url = _url
	client.account.remember = false
	client.account.storage_folder = "user://crowd/%d" % client.get_instance_id()
	root.add_child(client)
	return client


func _for_each(work: Callable) -> void:
	for index: int in _clients.size():
		while _busy >= AT_ONCE:
			await process_frame
		_busy += 1
		_count.call(work, index)
	while _busy > 0:
		await process_frame


func _count(work: Callable, index: int) -> void:
	await work.call(index)
	_busy -= 1


func _register(index: int) -> void:
	_must(await _clients[index].register("player%d" % index, PASSWORD))


func _guest(index: int) -> void:
	_must(await _clients[index].login_as_guest())


func _join(index: int, version: String) -> void:
	_clients[index].game_version = version
	var result := await _clients[index].join("lobby")
	if not result.ok:
		_on_stopped(result.code, result.message)


func _twin(index: int) -> void:
	var twin := _new_client()
	twin.game_version = _clients[index].game_version
	_must(await twin.login("player%d" % index, PASSWORD))
	_must(await twin.join("lobby"))
	twin.leave()


func _must(result: TickhallResult) -> void:
	if not result.ok:
		push_error(str(result))


func _on_stopped(code: String, message: String) -> void:
	emit("stopped", {"code": code, "message": message})
