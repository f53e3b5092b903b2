@tool
## The configuration warnings of the stock rules' nodes. A node's 2D and 3D classes share theirs.

const _Nodes := preload("../export/nodes.gd")
const _Setup := preload("../level/setup.gd")

const _MAX_NAME_BYTES := 64


static func of_rules(rules: TickhallRules) -> PackedStringArray:
	var warnings := PackedStringArray()
	if _first(rules, "TickhallRules") != rules:
		warnings.append("These settings are ignored. Keep one TickhallRules in the scene.")
	if rules.players_hurt_players and rules.max_health == 0:
		warnings.append("Players have no health to lose. Set Max Health to over 0.")
	for stat: String in rules.starting_stats:
		warnings += _of_name(stat, "each of Starting Stats")
	var names := PackedStringArray()
	for ability in rules.abilities:
		if ability == null:
			warnings.append("Abilities has an empty slot. Put a TickhallAbility in it, or remove it.")
			continue
		if ability.name in names:
			warnings.append('Two abilities are named "%s". Rename one.' % ability.name)
		names.append(ability.name)
		warnings += _of_ability(rules, ability)
	return warnings


static func of_pickup(pickup: Node) -> PackedStringArray:
	return _Setup.dimension_warnings(pickup) + _of_name(str(pickup.get(&"stat")), "Stat")


static func of_portal(portal: Node) -> PackedStringArray:
	var warnings := _Setup.dimension_warnings(portal)
	var level: String = portal.get(&"level")
	var spawn: String = portal.get(&"spawn")
	if level.is_empty() and spawn.is_empty():
		warnings.append("It leads nowhere. Set Level, or Spawn for a place in this level.")
	elif "/" in level or level.ends_with(".tscn"):
		warnings.append("Level is a name and not a path. Set it to %s." % level.get_file().get_basename())
	elif level.is_empty() and _Setup.root_of(portal).find_child(spawn, true, false) == null:
		warnings.append("This scene has no spawn point named %s. Add one, or change Spawn." % spawn)
	return warnings


static func of_spawner(spawner: Node) -> PackedStringArray:
	var warnings := _Setup.dimension_warnings(spawner) + _of_kind(spawner, str(spawner.get(&"kind")), "Kind")
	if spawner.get(&"loot_kind") != "":
		warnings += _of_kind(spawner, str(spawner.get(&"loot_kind")), "Loot Kind")
	if spawner.get(&"body_radius") <= 0.0:
		warnings.append("Its NPCs have no size. Set Body Radius to over 0.")
	if spawner.get(&"leash") <= spawner.get(&"wander_radius"):
		warnings.append("Its NPCs give up each chase at once. Set Leash to over Wander Radius.")
	var ability: TickhallAbility = spawner.get(&"ability")
	if ability != null:
		warnings += _of_ability(spawner, ability)
	return warnings


static func of_door(door: Node) -> PackedStringArray:
	if door.get(&"uses_key") and door.get(&"key") == "":
		return ["It has no key to use up. Set Key to a stat's name, or turn Uses Key off."]
	if door.get(&"lasting") and door.get(&"open_time") > 0.0:
		return ["A door that shuts by itself does not last. Set Open Time to 0, or turn Lasting off."]
	return []


static func _of_ability(node: Node, ability: TickhallAbility) -> PackedStringArray:
	if ability.form != "projectile":
		return _of_name(ability.name, "the ability's Name")
	if ability.speed <= 0.0:
		return ["The projectile %s never moves. Set its Speed to over 0." % ability.name]
	return _of_kind(node, ability.name, "the ability's Name")


static func _of_kind(node: Node, kind: String, field: String) -> PackedStringArray:
	var warnings := _of_name(kind, field)
	# Naming the class would have a room's Godot compile most of the add-on at once, which costs it memory for good.
	var world := _first(node, "TickhallWorld")
	if warnings.is_empty() and world != null and kind not in world.get(&"scenes"):
		warnings.append('"%s" will not show. Add it to the Scenes of %s.' % [kind, world.name])
	return warnings


static func _of_name(text: String, field: String) -> PackedStringArray:
	if text.is_empty() or text.begins_with("@") or text.to_utf8_buffer().size() > _MAX_NAME_BYTES:
		return ["Set %s to a name of 1 to %d bytes that does not start with @." % [field, _MAX_NAME_BYTES]]
	return []


static func _first(beside: Node, script_class: String) -> Node:
	for node in _Nodes.all(_Setup.root_of(beside)):
		if _Nodes.is_a(node, script_class):
			return node
	return null
