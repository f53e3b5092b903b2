extends RefCounted
## The current room, whichever that is: its entities and messages, behind
## signals that stay connected from one room to the next.

signal entity_added(entity: TickhallEntity)
signal entity_removed(entity: TickhallEntity)
signal entity_event(entity: TickhallEntity, name: String, value: Variant)
signal message(name: String, value: Variant)
signal message_failed(code: String, message: String)
signal notice(code: String, message: String, seconds: float)
signal match_told(state: Dictionary)

const _Connection := preload("connection.gd")
const _Session := preload("session.gd")
const _Wire := preload("wire.gd")

var _connection: _Connection


func _init(connection: _Connection) -> void:
	_connection = connection
	connection.seated.connect(_on_seated)


## The current session, or null.
func session() -> _Session:
	return null if _connection.seat == null else _connection.seat.session


## What the server's WELCOME told.
func details() -> Dictionary:
	return {} if session() == null else session().details


func room() -> Dictionary:
	if session() == null:
		return {}
	var told: Dictionary = details()
	return {
		"id": told.get("room", ""), "code": told.get("code", ""), "mode": told.get("mode", ""),
		"key": told.get("key", ""),
		"settings": told["settings"] if told.get("settings") is Dictionary else {},
	}


func me() -> TickhallEntity:
	return null if session() == null else session().view.timeline.roster.me


func entities() -> Dictionary[int, TickhallEntity]:
	if session() == null:
		return {}
	return session().view.timeline.roster.entities


## Whether play has started, and so the entities have been announced.
func is_shown() -> bool:
	return session() != null and session().is_shown


## While a scene loads, the old one must not move the player in the new room.
func can_move() -> bool:
	return is_shown() and _connection.seat.mover != null


func post(kind: _Wire.Kind, name: String, body: PackedByteArray) -> TickhallResult:
	if not _can_send():
		return _not_joined(name)
	return session().mailbox.post(kind, name, body)


func request(name: String, value: Variant, timeout: float) -> TickhallResult:
	if not _can_send():
		return _not_joined(name)
	return await session().mailbox.request(name, value, timeout)


func _can_send() -> bool:
	return session() != null and session().mailbox.travel_order.is_empty()


func _not_joined(name: String) -> TickhallResult:
	return TickhallResult.failure("not_joined", (
		'"%s" was not sent, since the player is in no room. ' % name
		+ "Await join() first, or wait for the signal joined."
	))


func _on_seated() -> void:
	var current: _Session = session()
	current.view.timeline.roster.added.connect(entity_added.emit)
	current.view.timeline.roster.removed.connect(entity_removed.emit)
	current.view.timeline.roster.event_played.connect(entity_event.emit)
	current.mailbox.note_arrived.connect(_on_note)
	current.mailbox.note_failed.connect(message_failed.emit)


func _on_note(name: String, value: Variant) -> void:
	if name == "@notice":
		var told: Dictionary = value
		var seconds: float = told.get("seconds", 0.0)
		notice.emit(told.get("code", ""), told.get("message", ""), seconds)
	elif name == "@match":
		match_told.emit(value)
	elif not name.begins_with("@"):
		message.emit(name, value)
