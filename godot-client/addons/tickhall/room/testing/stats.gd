extends RefCounted
## The stock stats and health, as a TickhallTestRoom has them. gameserver/rules/stats.go is the original.

const _HEALTH := "health"

var _starting: Dictionary[String, int] = {}
var _player_health := 0
var _respawn_micros := 3_000_000
var _numbers: Dictionary[int, Dictionary] = {}
var _vitals: Dictionary[int, _Vitals] = {}


func follow(rules: TickhallRules) -> void:
	_starting = rules.starting_stats
	_player_health = rules.max_health
	_respawn_micros = roundi(rules.respawn_time * 1e6)


## Keeps a player's numbers in [param numbers].
func seat(id: int, numbers: Dictionary) -> void:
	_numbers[id] = numbers


func start(id: int) -> void:
	_numbers[id].merge(_starting)
	if _player_health > 0:
		set_max_health(id, _player_health)


func forget(id: int) -> void:
	_numbers.erase(id)
	_vitals.erase(id)


func stat(id: int, name: String) -> int:
	if name == _HEALTH:
		return _vitals[id].health if id in _vitals else 0
	return _numbers[id].get(name, 0)


## Returns the property that shows a number, or null.
func property(id: int, name: String) -> Variant:
	if id in _vitals and name in [_HEALTH, "max_health"]:
		return _vitals[id].health if name == _HEALTH else _vitals[id].most
	return _numbers[id].get(name) if id in _numbers else null


func add(id: int, name: String, amount: int) -> bool:
	var before := stat(id, name)
	var after := before + amount
	var is_dead := id in _vitals and _vitals[id].health == 0 and not _vitals[id].is_dying
	if is_dead or (amount < 0 and (after < 0 or after > before)) or (amount > 0 and after < before):
		return false
	_numbers[id][name] = after
	return true


func set_max_health(id: int, most: int) -> void:
	if id not in _vitals:
		_vitals[id] = _Vitals.new()
		_vitals[id].health = maxi(most, 1)
	_vitals[id].most = maxi(most, 1)
	_vitals[id].health = mini(_vitals[id].health, _vitals[id].most)


func hurt(id: int, amount: int, now: int, died: Callable) -> void:
	var vitals := _vitals[id]
	if vitals.health == 0:
		return
	vitals.health -= clampi(amount, vitals.health - vitals.most, vitals.health)
	if vitals.health == 0:
		vitals.respawns_at = now + _respawn_micros
		vitals.is_dying = true
		died.call()
		vitals.is_dying = false


## Returns the players whose death is over.
func due_to_revive(now: int) -> Array:
	return _vitals.keys().filter(func(id: int) -> bool: return id in _numbers and _vitals[id].health == 0 and _vitals[id].respawns_at <= now)


func revive(id: int, revived: Callable) -> void:
	var vitals: _Vitals = _vitals.get(id)
	if vitals != null and not vitals.is_reviving:
		vitals.health = vitals.most
		vitals.is_reviving = true
		revived.call()
		vitals.is_reviving = false


## Returns a function that puts an entity's numbers and health back. A death stands.
func checkpoint(id: int) -> Callable:
	var numbers := _numbers[id].duplicate() if id in _numbers else {}
	return _restore.bind(id, numbers, stat(id, _HEALTH), _vitals[id].most if id in _vitals else 0)


func _restore(id: int, numbers: Dictionary, health: int, most: int) -> void:
	if id in _numbers:
		_numbers[id].assign(numbers)
	if health > 0 and stat(id, _HEALTH) > 0:
		_vitals[id].health = health
		_vitals[id].most = most


class _Vitals:
	var health: int
	var most: int
	var respawns_at: int
	var is_dying := false
	var is_reviving := false
