extends RefCounted
## The entities in view. It applies a snapshot's changes, and tells the game.

signal added(entity: TickhallEntity)
signal removed(entity: TickhallEntity)
signal event_played(entity: TickhallEntity, name: String, value: Variant)

const _Change := preload("change.gd")
const _Snapshot := preload("snapshot.gd")
const _Trajectory := preload("trajectory.gd")
const _Wire := preload("wire.gd")

var entities: Dictionary[int, TickhallEntity] = {}
var me: TickhallEntity
## While true, events are dropped and newcomers are not announced, so that the
## game sees the outcome of a backlog and no replay.
var quiet: bool = true:
	set(value):
		quiet = value
		if not quiet:
			_announce()

var _unannounced: Dictionary[int, TickhallEntity] = {}
var _closed: bool = false


## The local player's properties do not wait for render time, since that player
## is drawn in the present and a reply should not overtake what it changed.
func apply_own(snapshot: _Snapshot) -> void:
	for change: _Change in snapshot.changes:
		if me == null or change.trajectory.id != me.id:
			continue
		if change.type == _Wire.Server.SPAWN:
			_describe(me, change)
		elif change.type == _Wire.Server.PROPERTY:
			_set_property(me, change.name, change.value)


func apply(snapshot: _Snapshot) -> void:
	if snapshot.complete:
		_remove_the_missing(snapshot)
	for change: _Change in snapshot.changes:
		if _closed:
			return
		if change.type == _Wire.Server.SPAWN:
			_spawn(change, snapshot.tick)
		elif entities.has(change.trajectory.id):
			_change(entities[change.trajectory.id], change, snapshot.tick)


## Removes everyone for good. A signal's handler may call this in mid-snapshot.
func close() -> void:
	_closed = true
	for id: int in entities.keys():
		_remove(id)


func _change(entity: TickhallEntity, change: _Change, tick: int) -> void:
	match change.type:
		_Wire.Server.REMOVE:
			_remove(entity.id)
		_Wire.Server.LINE:
			change.trajectory.jump(change.place, change.velocity, tick)
			entity.teleported.emit()
		_Wire.Server.TURN:
			change.trajectory.turn(change.angles, tick, tick)
		_Wire.Server.PROPERTY:
			if not entity.is_me:
				_set_property(entity, change.name, change.value)
		_Wire.Server.EVENT:
			if not quiet:
				entity.event.emit(change.name, change.value)
				event_played.emit(entity, change.name, change.value)


func _spawn(change: _Change, tick: int) -> void:
	var trajectory: _Trajectory = change.trajectory
	trajectory.jump(change.place, change.velocity, tick)
	trajectory.turn(change.angles, tick, tick)
	var is_new: bool = not entities.has(trajectory.id)
	if is_new:
		entities[trajectory.id] = me if me != null and me.id == trajectory.id else TickhallEntity.new(trajectory)
		_unannounced[trajectory.id] = entities[trajectory.id]
	if not entities[trajectory.id].is_me:
		_describe(entities[trajectory.id], change)
	if not quiet:
		_announce()


func _describe(entity: TickhallEntity, spawn: _Change) -> void:
	entity.kind = spawn.kind
	entity.name = spawn.name
	var properties: Dictionary = spawn.value
	for property: String in entity.props.keys():
		if not properties.has(property):
			_set_property(entity, property, null)
	for property: String in properties:
		var old: Variant = entity.props.get(property)
		if typeof(old) != typeof(properties[property]) or old != properties[property]:
			_set_property(entity, property, properties[property])


func _set_property(entity: TickhallEntity, property: String, value: Variant) -> void:
	if typeof(value) == TYPE_NIL:
		entity.props.erase(property)
	else:
		entity.props[property] = value
	if property == _Trajectory.SPIN:
		entity._trajectory.spin = value if value is Vector3 else Vector3.ZERO
	entity.property_changed.emit(property, value)


func _remove_the_missing(snapshot: _Snapshot) -> void:
	var missing: Dictionary[int, TickhallEntity] = entities.duplicate()
	for change: _Change in snapshot.changes:
		missing.erase(change.trajectory.id)
	for id: int in missing:
		_remove(id)


func _remove(id: int) -> void:
	var entity: TickhallEntity = entities.get(id)
	if entities.erase(id) and not _unannounced.erase(id):
		entity.removed.emit()
		removed.emit(entity)


func _announce() -> void:
	for id: int in _unannounced.keys():
		var entity: TickhallEntity = _unannounced.get(id)
		if _unannounced.erase(id):
			added.emit(entity)
