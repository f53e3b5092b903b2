@tool
@icon("icons/caster.svg")
class_name TickhallCaster
extends Node
## Uses the local player's abilities. Put one in the level's scene, beside its [TickhallWorld].
##
## It tells the server when the player acted and what they saw, keeps cooldowns, and shows the
## player's own projectile at once. Others learn of a use by the event [code]cast[/code].

## The player used an ability. It comes at once, so start the animation here.
signal used(ability_name: String, aim: Variant)
## The server refused a use, with a code such as [code]out_of_range[/code]. It cost no cooldown.
signal refused(ability_name: String, code: String, message: String)
## The player's own projectile appeared. Its scene is that of the ability's name in [member TickhallWorld.scenes].
signal launched(projectile: Node)

const _Facing := preload("facing.gd")
const _Lookup := preload("../lookup.gd")
const _Playhead := preload("../play/playhead.gd")
const _Shot := preload("shot.gd")
const _Vectors := preload("../vectors.gd")

## The name of an ability for each input action. In 2D it aims at the mouse, and in 3D where the
## player's model faces. A targeted ability picks the valid target that is nearest to that point.
@export var actions: Dictionary[StringName, String] = {}:
	set(value):
		actions = value
		update_configuration_warnings()

## The client whose player acts. If it is unset when this node is ready, it is the autoload.
var client: TickhallClient

var _world: TickhallWorld
var _abilities: Dictionary[String, TickhallAbility] = {}
var _ready_at: Dictionary[String, float] = {}
var _hurts_players := false
var _busy_until := 0.0
var _last_shot := 0
var _facing := _Facing.new()
var _unmatched: Dictionary[int, _Shot] = {}


func _ready() -> void:
	if client == null and not Engine.is_editor_hint():
		client = _Lookup.needed_client(self)
	if client == null:
		set_process_unhandled_input(false)
		return
	_read_rules()
	for world: TickhallWorld in _Lookup.in_level(self, "TickhallWorld"):
		_world = world
		world._claim = _claim


func _physics_process(_delta: float) -> void:
	var body := _world.node_of(client.me) if _world != null and not actions.is_empty() else null
	if body is Node3D and body.is_inside_tree():
		_facing.watch(body as Node3D)


func _unhandled_input(event: InputEvent) -> void:
	for action in actions:
		if client.me != null and event.is_action_pressed(action):
			var aim: Variant = _aim(actions[action], event)
			await use(actions[action], aim, _nearest_target(actions[action], aim, client.entities.values()))
			return


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	_read_rules()
	if _Lookup.in_level(self, "TickhallWorld").is_empty():
		warnings.append("It can neither show projectiles nor aim in 3D. Add a TickhallWorld to the scene.")
	for action in actions:
		if not ProjectSettings.has_setting("input/" + action):
			warnings.append("There is no action %s. Add it in Project Settings > Input Map." % action)
		if not _abilities.has(actions[action]):
			warnings.append('The level has no ability "%s". Add it to the TickhallRules.' % actions[action])
	return warnings


## Uses an ability toward [param aim], a point in the level. A targeted one needs [param target].
## The result says whether the server took it; a hit is the event [code]hurt[/code] on the target.
## While [method cooldown_left] is over zero it fails with [code]on_cooldown[/code], and nothing is sent.
func use(ability_name: String, aim: Variant, target: TickhallEntity = null) -> TickhallResult:
	if client.state != TickhallClient.State.PLAYING or client.me == null:
		return TickhallResult.failure("not_joined", "Abilities work only in a room. Wait for join().")
	if typeof(aim) != typeof(client.me.position):
		return TickhallResult.failure("bad_request", "The aim must be a %s." % type_string(typeof(client.me.position)))
	if client.me.props.get("health", 1) == 0:
		return TickhallResult.failure("cannot_act", "You cannot act while dead.")
	if cooldown_left(ability_name) > 0.0:
		return TickhallResult.failure("on_cooldown", "%s is ready in %.2f s." % [ability_name, cooldown_left(ability_name)])
	_last_shot += 1
	var number := _last_shot
	var order := _stamp().merged({"ability": ability_name, "aim": aim, "target": target.id if target else 0, "shot": number})
	var at: float = order["at"]
	# An ability that only Go rules define has no prediction.
	var ability: TickhallAbility = _abilities.get(ability_name)
	if ability != null:
		_ready_at[ability_name] = at + maxf(ability.cooldown, 1.0 / _Playhead.TICKS_PER_SECOND)
		_busy_until = at + ability.cast_time
		if ability.form == "projectile" and _world != null and _world.scenes.get(ability_name) != null:
			_predict(number, ability, aim)
	used.emit(ability_name, aim)
	var result: TickhallResult = await client.request("ability.use", order)
	if not result.ok:
		_take_back(ability_name, number)
		refused.emit(ability_name, result.code, result.message)
	return result


## Returns the seconds until an ability can be used, which counts any cast in progress.
func cooldown_left(ability_name: String) -> float:
	if not client.clock.is_ready:
		return 0.0
	var ready_at: float = _ready_at.get(ability_name, 0.0)
	return maxf(maxf(ready_at, _busy_until) - client.clock.now(), 0.0)


func _stamp() -> Dictionary:
	var ahead := client._playing.session().view.timeline.ticks_ahead() / _Playhead.TICKS_PER_SECOND
	return {"at": client.clock.now(), "view": client.render_time, "known": client.render_time + ahead}


func _predict(number: int, ability: TickhallAbility, aim: Variant) -> void:
	var shot := _Shot.new(_world, ability, aim)
	_unmatched[number] = shot
	shot.launched.connect(launched.emit)
	shot.tree_exiting.connect(func() -> void: _unmatched.erase(number))
	add_child(shot)


func _take_back(ability_name: String, number: int) -> void:
	if _unmatched.has(number):
		_unmatched[number].queue_free()
	_ready_at.erase(ability_name)
	if number == _last_shot:
		_busy_until = 0.0


# Only its owner gets a projectile's property "shot".
func _claim(entity: TickhallEntity) -> bool:
	var number: Variant = entity.props.get("shot")
	if entity.is_me or number is not int or not _unmatched.has(number):
		return false
	_unmatched[number].match_to(entity)
	_unmatched.erase(number)
	return true


func _read_rules() -> void:
	_abilities.clear()
	for rules: TickhallRules in _Lookup.in_level(self, "TickhallRules").slice(0, 1):
		_hurts_players = rules.players_hurt_players
		for ability in rules.abilities:
			if ability != null:
				_abilities[ability.name] = ability


func _aim(ability_name: String, event: InputEvent) -> Variant:
	if client.me.position is Vector2:
		var click := event as InputEventMouse
		var on_screen := click.position if click != null else get_viewport().get_mouse_position()
		return get_viewport().canvas_transform.affine_inverse() * on_screen
	var body: Node3D = _world.node_of(client.me) if _world != null else null
	if body == null:
		return client.me.position
	var reach := _abilities[ability_name].max_range if _abilities.has(ability_name) else 1.0
	# Just short of the range, so that rounding cannot put it past.
	return body.global_position + _facing.forward(body) * reach * 0.99


func _nearest_target(ability_name: String, point: Variant, among: Array[TickhallEntity]) -> TickhallEntity:
	var heals := _abilities.has(ability_name) and _abilities[ability_name].damage < 0
	var nearest: TickhallEntity = null
	var least := INF
	for entity: TickhallEntity in among:
		var is_player := entity.kind == "player"
		var affected := is_player if heals else not entity.is_me and (_hurts_players or not is_player)
		var distance := _Vectors.widened(point).distance_to(_Vectors.widened(entity.position))
		if affected and entity.props.get("health", 0) > 0 and distance < least:
			nearest = entity
			least = distance
	return nearest
