extends Node
## The dedicated host: keeps two rooms named "arena" open.
## It reads TICKHALL_URL, and TICKHALL_HOST_KEY or TICKHALL_HOST_KEY_FILE.

const Arena := preload("arena.gd")

const _ROOMS := 2
const _RETRY_SECONDS := 3.0


func _ready() -> void:
	Engine.max_fps = 60
	var key := OS.get_environment("TICKHALL_HOST_KEY")
	if OS.has_environment("TICKHALL_HOST_KEY_FILE"):
		key = FileAccess.get_file_as_string(OS.get_environment("TICKHALL_HOST_KEY_FILE"))
	for _room: int in _ROOMS:
		_keep_open.call_deferred(key)


func _keep_open(key: String) -> void:
	var host := TickhallHost.new()
	if OS.has_environment("TICKHALL_URL"):
		host.client.url = OS.get_environment("TICKHALL_URL")
	add_child(host)
	while true:
		var result := await host.open("arena", key, {"capacity": 8})
		if result.ok:
			await _play(host)
		else:
			printerr("No room was opened. ", result)
		if result.code == "wrong_key":
			get_tree().quit(1)
		await get_tree().create_timer(_RETRY_SECONDS).timeout


func _play(host: TickhallHost) -> void:
	var arena: Arena = preload("arena.tscn").instantiate()
	arena.host = host
	host.add_child(arena)
	print("A room is open.")
	print("A room has closed: ", await host.closed)
	arena.queue_free()
