extends Node
## Binds its parent, a placed pickup, to the entity that says that it can be taken.

const _Lookup := preload("../lookup.gd")

const KIND := "pickup"
const _TAKEN := "pickups_taken"

var _client: TickhallClient
var _id: String
var _entity: TickhallEntity
var _available := true


## Whether a placed node shows this entity, so that it needs no scene.
static func is_placed(entity: TickhallEntity) -> bool:
	return entity.kind == KIND and entity.props.has("node")


func _ready() -> void:
	_client = _Lookup.client(self)
	if _client == null:
		return
	_id = TickhallLevel.id_of(get_parent())
	_client.entity_added.connect(_on_added)
	_client.entity_removed.connect(_on_removed)
	_client.joined.connect(_refresh)
	# Deferred, so that the pickup's own _ready can connect its signal first.
	_catch_up.call_deferred()


func _catch_up() -> void:
	for entity: TickhallEntity in _client.entities.values():
		_on_added(entity)
	if _client.me != null:
		_refresh()


func _on_added(entity: TickhallEntity) -> void:
	if entity.is_me and not entity.property_changed.is_connected(_on_own_property):
		entity.property_changed.connect(_on_own_property)
	elif is_placed(entity) and entity.props["node"] == _id:
		_entity = entity
		_refresh()


func _on_removed(entity: TickhallEntity) -> void:
	if entity == _entity:
		_entity = null
		_refresh()


func _on_own_property(property: String, _value: Variant) -> void:
	if property == _TAKEN:
		_refresh()


func _refresh() -> void:
	var available: bool = _entity != null and _client.me != null and _id not in _client.me.props.get(_TAKEN, [])
	if available == _available:
		return
	_available = available
	var pickup := get_parent()
	if pickup.get(&"hide_when_taken"):
		pickup.set(&"visible", available)
	pickup.emit_signal(&"availability_changed", available)
