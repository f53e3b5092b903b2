extends "res://tests/harness/test_case.gd"

const Playhead := preload("res://addons/tickhall/play/playhead.gd")
const Trajectory := preload("res://addons/tickhall/play/trajectory.gd")


func test_the_demo_has_no_configuration_warning() -> void:
	for level: String in ["town", "crypt"]:
		var scene := (load("res://demo/rpg/%s.tscn" % level) as PackedScene).instantiate()
		for node in scene.find_children("*"):
			check_eq(_warnings(node), "", node.name)
		scene.free()


func test_each_wrong_setup_names_its_fix() -> void:
	var nameless := TickhallAbility.new()
	var abilities: Array[TickhallAbility] = [nameless]
	var actions: Dictionary[StringName, String] = {&"zap": "bolt"}
	var properties: Array[String] = ["Nobody:flip_h"]
	for wrong: Array in [
		[TickhallRules.new(), "players_hurt_players", true, "Set Max Health"],
		[TickhallRules.new(), "abilities", abilities, "the ability's Name"],
		[TickhallPickup2D.new(), "stat", "", "Set Stat"],
		[TickhallPickup3D.new(), "stat", "gold", "Use a TickhallPickup2D"],
		[TickhallPortal2D.new(), "level", "res://cave.tscn", "Set it to cave"],
		[TickhallPortal3D.new(), "level", "", "leads nowhere"],
		[TickhallSpawner2D.new(), "kind", "", "Set Kind"],
		[TickhallSpawner3D.new(), "leash", 1.0, "Set Leash"],
		[TickhallDoor.new(), "uses_key", true, "Set Key"],
		[TickhallCaster.new(), "actions", actions, "Input Map"],
		[TickhallCaster.new(), "name", "Alone", "Add a TickhallWorld"],
		[TickhallLook.new(), "properties", properties, "Pick another"],
	]:
		var root := Node2D.new()
		var node: Node = wrong[0]
		root.add_child(node)
		node.owner = root
		node.set(str(wrong[1]), wrong[2])
		check(str(wrong[3]) in _warnings(node), '"%s" is not in "%s"' % [wrong[3], _warnings(node)])
		root.free()


func test_the_chat_box_keeps_its_newest_lines_as_text() -> void:
	var chat: TickhallChat = (load("res://addons/tickhall/ui/chat.tscn") as PackedScene).instantiate()
	chat.max_lines = 2
	add_child(chat)
	for text: String in ["one", "[b]two[/b]", "[url]three"]:
		chat._on_message("chat", {"from": "[i]Ada", "text": text})
	check_eq((chat.get_node("Lines") as RichTextLabel).get_parsed_text(), "[i]Ada: [b]two[/b]\n[i]Ada: [url]three")


func test_an_action_targets_the_nearest_that_its_ability_can_affect() -> void:
	var row: Array[TickhallEntity] = []
	for kind: String in ["player", "player", "slime"]:
		var trajectory := Trajectory.new(row.size(), Playhead.new())
		trajectory.jump(Vector3.RIGHT * row.size(), Vector3.ZERO, 0.0)
		var entity := TickhallEntity.new(trajectory)
		entity.kind = kind
		entity.is_me = row.is_empty()
		entity.props["health"] = 1
		row.append(entity)
	var caster := TickhallCaster.new()
	caster._abilities["heal"] = TickhallAbility.new()
	caster._abilities["heal"].damage = -1
	check_eq(caster._nearest_target("zap", Vector2.ZERO, row), row[2])
	check_eq(caster._nearest_target("heal", Vector2(2, 0), row), row[1])
	caster._hurts_players = true
	check_eq(caster._nearest_target("zap", Vector2.ZERO, row), row[1])
	caster.free()


func _warnings(node: Node) -> String:
	if node.get_script() == null or not node.has_method(&"_get_configuration_warnings"):
		return ""
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	return "\n".join(warnings)
