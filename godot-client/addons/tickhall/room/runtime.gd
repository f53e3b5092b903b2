extends Node
## Runs a level's scene as a room, in lockstep with the server. Its counterpart is the Go
## package gameserver/internal/script, and docs/internals/scripted-rooms.md describes both.
##
## Each feature is a script in [constant _FEATURES], which serves its own messages and follows the signals.

## The scene is made, and not yet in the tree.
signal opening_level
## The scene is in the tree, and ready.
signal opened
## A turn begins. The server's notes for it have been served.
signal turn_began
## One of a turn's physics frames begins, before any node's _physics_process. The index counts from 0.
signal frame_began(index: int)
## The turn's frames are over. What is told now reaches the server in this tick.
signal turn_ending
## A player is about to join, and needs a body.
@warning_ignore("unused_signal")
signal player_joining(player: TickhallPlayer, position: Variant)
## A player has left, or was turned away.
@warning_ignore("unused_signal")
signal player_left(player: TickhallPlayer)

const _Calls := preload("calls.gd")
const _Entities := preload("entities.gd")
const _Hooks := preload("hooks.gd")
const _Journal := preload("journal.gd")
const _Bridge := preload("bridge.gd")
const _Save := preload("save.gd")
const _Saves := preload("saves.gd")
const _SocketBridge := preload("socket_bridge.gd")
const _Values := preload("values.gd")

const FRAMES_IN_TURN := 3

const _FRAMES_IN_SECOND := 60
# They are loaded by name, so that a player's game does not compile them.
const _FEATURES: PackedStringArray = [
	"seating.gd",
	"requests.gd",
	"records.gd",
	"stock.gd",
	"boards.gd",
	"bodies.gd",
	"steps.gd",
	"muting.gd",
	"scenery.gd",
	"syncs.gd",
	"hitboxes.gd",
	"rigid_bodies.gd",
	"matches.gd",
]
## The bytes of saves that are compared in each physics frame.
const _SWEEP := 2048

var bridge: _Bridge
var journal: _Journal
var values: _Values
var saves: _Saves
var calls: _Calls
var hooks: _Hooks
var entities := _Entities.new()
## By the name of their script.
var features: Dictionary[String, RefCounted] = {}

## What the server said of the room, such as its mode and dimensions.
var opening: Dictionary
## The root of the level's scene.
var level: Node
## The players by entity id, from their admission until they leave.
var seated: Dictionary[int, TickhallPlayer] = {}

var _error_counter: RefCounted
var _frame := -1


func _init() -> void:
	name = "TickhallRuntime"
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = 1 << 30


# It runs after every other node's, and before the tree's timers resume their handlers.
func _process(_delta: float) -> void:
	if journal != null:
		journal.settle()


func _exit_tree() -> void:
	if _error_counter != null:
		OS.call(&"remove_logger", _error_counter)
		TickhallRoom.this_room = null


## Serves the server at the other end of [param peer], from the next physics frame on.
func start(peer: StreamPeer, scene: PackedScene) -> void:
	_hold_frame_rate()
	turn_ending.connect(_hold_frame_rate)
	attach(_SocketBridge.new(peer), scene)


func attach(to: _Bridge, scene: PackedScene) -> void:
	bridge = to
	journal = _Journal.new(bridge)
	values = _Values.new(journal)
	saves = _Saves.new(journal)
	calls = _Calls.new(journal, saves, bridge, _load("variadic.gd"))
	hooks = _Hooks.new(calls)
	TickhallRoom.this_room = TickhallServerRoom.new()
	TickhallRoom.this_room._runtime = self
	_error_counter = _load("error_counter.gd").new()
	_error_counter.set(&"counted", journal.fail)
	OS.call(&"add_logger", _error_counter)
	for feature in _FEATURES:
		features[feature] = _load(feature).new(self)
	bridge.serve("open", _open.bind(scene))
	bridge.serve("share_room_save", func() -> void: saves.of_room.is_shared = true)
	bridge.serve("time", func(micros: int) -> void: TickhallRoom.this_room._micros = micros)
	get_tree().physics_frame.connect(_begin_frame)
	get_tree().process_frame.connect(journal.settle)


# At the project's own rate, or one that a script sets, a turn would not last one tick.
func _hold_frame_rate() -> void:
	Engine.physics_ticks_per_second = _FRAMES_IN_SECOND


func _load(file: String) -> GDScript:
	var script: Script = get_script()
	return load(script.resource_path.get_base_dir().path_join(file))


func _open(details: Dictionary, scene: PackedScene) -> Dictionary:
	opening = details
	values.max_message = details.max_message
	var room := TickhallRoom.this_room
	for key: String in ["id", "code", "key", "level", "capacity", "trusted_settings"]:
		room.set(key, details[key])
	room._settings = details.settings
	room._is_match = details.is_match
	var lent: Dictionary = details.save
	var reserved: Array = details.reserved_room_parts
	saves.of_room = _Save.new(0, "the room", lent, reserved, journal, bridge)
	saves.of_room.player = weakref(room)
	level = scene.instantiate()
	for id: String in details.scripts:
		if level == null or TickhallLevel.find(level, id) is not TickhallRoom:
			return {"problem": "%s has no TickhallRoom at %s, as the level file says; mend its script, or export the level again" % [scene.resource_path, id]}
	for node: Node in [level] + level.find_children("*", "", true, false):
		if node is TickhallRoom:
			hooks.add(node as TickhallRoom)
	journal.begin()
	opening_level.emit()
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	level.tree_exiting.connect(_lose_level)
	opened.emit()
	journal.end()
	return {"hooks": hooks.names()}


func _lose_level() -> void:
	if is_inside_tree():
		push_error("A script on the server changed, reloaded or freed the level's scene, so the room closes. "
				+ "Move players with go_to() or respawn(), or first check TickhallRoom.is_server().")
		bridge.tell("close", ["the room's rules removed its scene"])


func _begin_frame() -> void:
	saves.sweep(_SWEEP)
	journal.settle()
	if _frame == FRAMES_IN_TURN - 1:
		turn_ending.emit()
		journal.settle()
	_frame = (_frame + 1) % FRAMES_IN_TURN
	if _frame == 0:
		bridge.wait_for_turn()
		# A test may have closed its room meanwhile.
		if not is_inside_tree():
			return
		journal.handovers += 1
		turn_began.emit()
	frame_began.emit(_frame)
