extends Node2D
## The rules. They run on peer 1, whether that is a player or a dedicated host.

const Runner := preload("runner.gd")

const _REACH := 30.0

## Set on a dedicated host, which keeps each player's coins.
var host: TickhallHost

@onready var _coin: Node2D = $Coin
@onready var _runners: Node = $Runners


func _ready() -> void:
	set_physics_process(multiplayer.is_server())
	if not multiplayer.is_server():
		return
	multiplayer.peer_connected.connect(_add_runner)
	multiplayer.peer_disconnected.connect(_remove_runner)
	if host == null:
		await _add_runner(1)


func _physics_process(delta: float) -> void:
	for runner: Runner in _runners.get_children():
		runner.advance(delta)
		if runner.position.distance_to(_coin.position) < _REACH:
			_coin.position = _somewhere()
			runner.coins += 1
			_store.call(runner)  # Not awaited: the other runners must move in this frame.


func _draw() -> void:
	draw_rect(Runner.FIELD.grow(Runner.RADIUS), Color(0.14, 0.17, 0.24))


func _add_runner(id: int) -> void:
	var peer: TickhallPeer = multiplayer.multiplayer_peer
	var saved := TickhallResult.success()
	if host != null:
		saved = await host.load_save(id)
		if id not in multiplayer.get_peers():
			return
	if not saved.ok:
		# Playing on from nothing would overwrite the save.
		peer.kick(id, saved.message)
		return
	var runner: Runner = preload("runner.tscn").instantiate()
	runner.name = str(id)
	runner.title = peer.identity(id).name
	runner.coins = saved.value if saved.value is int else 0
	runner.position = _somewhere()
	_runners.add_child(runner)


func _remove_runner(id: int) -> void:
	if _runners.has_node(str(id)):
		_runners.get_node(str(id)).queue_free()


func _store(runner: Runner) -> void:
	if host != null:
		var stored := await host.store_save(runner.name.to_int(), runner.coins)
		if not stored.ok:
			push_warning(stored.message)


func _somewhere() -> Vector2:
	return Runner.FIELD.position + Runner.FIELD.size * Vector2(randf(), randf())
