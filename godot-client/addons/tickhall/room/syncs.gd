extends RefCounted
## Makes an entity of each node that has a TickhallSync, for as long as it is in the tree.

const _Changes := preload("changes.gd")
const _Copies := preload("../sync/copies.gd")
const _Listed := preload("../sync/listed.gd")
const _Runtime := preload("runtime.gd")
const _Synced := preload("synced.gd")
const _Warnings := preload("../sync/warnings.gd")

var _runtime: _Runtime
var _changes: _Changes
# By the instance id of their TickhallSync: all, those that are not yet entities, and those that left the tree.
var _all: Dictionary[int, _Synced] = {}
var _newcomers: Dictionary[int, _Synced] = {}
var _leavers: Dictionary[int, _Synced] = {}
# An untouched instance of each scene, by its path.
var _fresh: Dictionary[String, Node] = {}


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	_changes = _Changes.new(runtime.bridge)
	runtime.entities.looking_up.connect(_spawn_newcomers)
	runtime.turn_ending.connect(_end_turn)
	runtime.tree_exiting.connect(_free_all)
	runtime.bridge.serve("sync_hurt", _on_hurt)
	runtime.bridge.serve("sync_died", _on_died)


## A TickhallSync has entered the tree.
func enter(sync: TickhallSync) -> void:
	var key := sync.get_instance_id()
	# A node that is given another parent stays the same entity.
	if _leavers.erase(key):
		return
	var synced := _Synced.new(sync)
	synced.is_body = _runtime.entities.is_bound(synced.node)
	var problem := "".join(_Warnings.of_place(sync))
	if problem.is_empty() and not synced.is_body:
		problem = _find_source(synced)
	if not problem.is_empty():
		_changes.complain(synced, problem)
		return
	if not synced.is_body:
		synced.watch(null if synced.host != null else _fresh_instance(synced.node.scene_file_path))
	var step := TickhallInput._current
	if step != null:
		synced.fired_by = [_runtime.entities.bound_id(step._body), step._number]
	_all[key] = synced
	_newcomers[key] = synced


## A TickhallSync is leaving the tree.
func exit(sync: TickhallSync) -> void:
	var key := sync.get_instance_id()
	if _all.has(key):
		_leavers[key] = _all[key]


## A TickhallSync has a new owner, so its node becomes a new entity. The old owner's copy goes, with what it knew.
func renew(sync: TickhallSync) -> void:
	var synced: _Synced = _all.get(sync.get_instance_id())
	if synced == null or synced.id == 0 or synced.is_body:
		return
	var health := _runtime.bridge.ask_int("health", [synced.id])
	_runtime.entities.unbind(synced.id)
	_runtime.bridge.tell("despawn", [[synced.id]])
	synced.start_over()
	synced.health = health
	_newcomers[sync.get_instance_id()] = synced
	for part: _Synced in _all.values():
		if is_same(part.host, synced.node) and is_instance_valid(part.sync):
			renew(part.sync)


# Finds where clients get the node from, or returns why they cannot.
func _find_source(synced: _Synced) -> String:
	var node := synced.node
	if node == _runtime.level or (node is Node2D) != (_runtime.opening.dimensions == 2):
		return "Put it under one thing in the level, whose root is a Node%dD." % _runtime.opening.dimensions
	var top := node
	while top.owner != null and (top == node or not _runtime.entities.is_bound(top)):
		top = top.owner
	var is_top_shown := top == _runtime.level or top.is_in_group(_Listed.SYNCED_GROUP) or _runtime.entities.is_bound(top)
	if top != node and is_top_shown and synced.sync.owner != null:
		synced.host = top
		synced.path_in_host = top.get_path_to(node)
	elif node.scene_file_path.is_empty() or synced.sync.owner != node:
		return "Players' games cannot make this node. Save it as a scene of its own, with the TickhallSync in it, and instantiate that."
	return ""


func _fresh_instance(path: String) -> Node:
	if not _fresh.has(path):
		_fresh[path] = (load(path) as PackedScene).instantiate()
	return _fresh[path]


func _end_turn() -> void:
	if not _leavers.is_empty():
		_despawn_leavers()
	_spawn_newcomers()
	_changes.tell()


func _despawn_leavers() -> void:
	var ids := PackedInt64Array()
	for key in _leavers:
		var synced := _leavers[key]
		if synced.id != 0 and not synced.is_body:
			ids.append(synced.id)
			_runtime.entities.unbind(synced.id)
		_changes.remove(synced)
		_all.erase(key)
		_newcomers.erase(key)
	_leavers.clear()
	_runtime.bridge.tell("despawn", [ids])


# It waits until the turn ends or an id is needed, so all go in one call, from where their spawner put them.
func _spawn_newcomers() -> void:
	while not _newcomers.is_empty():
		var batch: Array[_Synced] = []
		var descriptions: Array[Dictionary] = []
		for key: int in _newcomers.keys():
			var synced := _newcomers[key]
			if _leavers.has(key) or not (synced.host in [null, _runtime.level] or _runtime.entities.is_bound(synced.host)):
				continue
			_newcomers.erase(key)
			if synced.is_body:
				synced.id = _runtime.entities.bound_id(synced.node)
				_changes.add(synced)
			else:
				batch.append(synced)
				descriptions.append(_describe(synced))
		if batch.is_empty():
			return
		var ids: Variant = _runtime.bridge.ask("spawn", [descriptions])
		for index in batch.size():
			batch[index].id = 0 if ids == null else ids[index]
			if batch[index].id == 0:
				batch[index].node.queue_free()
			else:
				_runtime.entities.bind(batch[index].id, batch[index].node)
				_changes.add(batch[index])


func _describe(synced: _Synced) -> Dictionary:
	var is_saved := synced.host != null
	var origin := [synced.node.scene_file_path, _saved_path_above(synced.node), synced.early] + synced.fired_by
	if is_saved:
		origin = [_runtime.entities.bound_id(synced.host), synced.path_in_host]
	return {
		"kind": synced.kind(), "position": synced.node.get(&"global_position"), "radius": synced.radius(),
		"max_health": synced.sync.max_health, "health": synced.health,
		"owner": 0 if synced.sync.owner_player == null else synced.sync.owner_player._id,
		"source": _Copies.NODE if is_saved else _Copies.SCENE, "origin": var_to_bytes(origin),
	}


# The nearest ancestor that clients have too. It is in no other entity, whose copy may go first.
func _saved_path_above(node: Node) -> String:
	var level := _runtime.level
	if not is_instance_valid(level) or not level.is_ancestor_of(node):
		return "."
	var saved := level
	var path := level.get_path_to(node)
	for depth in path.get_name_count() - 1:
		var next := saved.get_node(str(path.get_name(depth)))
		if next.owner == null or next.is_in_group(_Listed.SYNCED_GROUP):
			break
		saved = next
	return level.get_path_to(saved)


func _sync_of(id: int) -> TickhallSync:
	var node := _runtime.entities.node_of(id)
	return null if node == null else TickhallSync._of(node)


func _on_hurt(id: int, amount: int, by: int) -> void:
	var sync := _sync_of(id)
	if sync != null:
		_runtime.journal.begin()
		sync.hurt.emit(amount, _runtime.entities.node_of(by))
		_runtime.journal.end()


func _on_died(id: int, killer: int) -> void:
	var sync := _sync_of(id)
	if sync == null:
		return
	var synced: _Synced = _all.get(sync.get_instance_id())
	if sync.free_on_death and synced != null and not synced.is_body:
		synced.node.queue_free()
	_runtime.journal.begin()
	sync.died.emit(_runtime.entities.node_of(killer))
	_runtime.journal.end()


# A test's room closes in a process that goes on, and a script may have added nodes outside the level.
func _free_all() -> void:
	for synced: _Synced in _all.values():
		if is_instance_valid(synced.node):
			synced.node.queue_free()
	for fresh: Node in _fresh.values():
		fresh.free()
	_fresh.clear()
