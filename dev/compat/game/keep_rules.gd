extends TickhallRoom
## The server's side of scripted.gd and of the two stays.

const Golem := preload("golem.gd")
const Keepsakes := preload("keepsakes.gd")

## The first int that a float cannot hold.
const HUGE: int = 9007199254740993

var _is_post_open: bool = false
var _summoned: Golem

@onready var _door: TickhallDoor3D = $"../Door"


func _on_admit(player: TickhallPlayer) -> Variant:
	if this_room.key not in ["", player.name]:
		return fail("closed", "This keep is another's.")
	return null


func _on_join(player: TickhallPlayer) -> void:
	player.save.get_or_add("bag", [])
	player.body.set(&"speed", 4.0)
	player.set_property("title", "Warden")
	player.set_private_property("hint", Vector2i(1, 2))


func _on_loaded(player: TickhallPlayer) -> void:
	player.send("loaded", is_server())


func _on_chat(_player: TickhallPlayer, text: String, _channel: String) -> Variant:
	return text.to_upper()


func _on_hurt(_target: Node, amount: int, _by: Node) -> int:
	return amount + 1


func _on_death(victim: Node, killer: Node) -> void:
	broadcast("slain", [victim == _summoned, TickhallPlayer.of(killer) == players[0]])


func _on_delivery(player: TickhallPlayer, delivery: TickhallDelivery) -> bool:
	if _is_post_open:
		player.send("from " + delivery.sender_name, [delivery.returned, delivery.value])
	return _is_post_open


# Nothing here has an older save, so this runs only if a save has lost its version.
func _upgrade_save(save: Dictionary, _from_version: int) -> void:
	save.erase("kinds")


func _request_describe(player: TickhallPlayer) -> Array:
	return [
		player.account, player.character, player.is_guest, player.is_staff, player.is_present, player.is_muted,
		player.party, player.guild, player.guild_role, player.team, player.health, player.get_property("title"),
		this_room.level, this_room.key, this_room.capacity, this_room.is_match, this_room.is_locked, settings, players.size(),
	]


func _request_buy(player: TickhallPlayer, item: String, price: int = 1) -> Variant:
	if not player.add_stat("gold", -price):
		return fail("no_gold", "You cannot pay for that.")
	var bag: Array = player.save.bag
	bag.append(item)
	return bag


func _request_blunder(player: TickhallPlayer) -> void:
	var bag: Array = player.save.bag
	bag.append("half a trade")
	bag.remove_at(99)


func _request_summon(player: TickhallPlayer) -> void:
	_summoned = (load("res://game/golem.tscn") as PackedScene).instantiate()
	_summoned.name = "Summoned"
	_summoned.position = Vector3(0, 2, -12)
	_summoned.secret = "clay"
	get_parent().add_child(_summoned)
	var sync: TickhallSync = _summoned.get_node("Sync")
	sync.owner_player = player
	await get_tree().create_timer(0.2).timeout
	_summoned.rage = 3
	sync.play("roar", 2)
	await get_tree().create_timer(0.2).timeout


func _request_slay(player: TickhallPlayer) -> int:
	var health: int = this_room.health_of(_summoned)
	player.hurt(9, _summoned)
	player.emit_event("cheer", 1)
	this_room.hurt(_summoned, health, player.body)
	return health


func _request_work_the_level(player: TickhallPlayer) -> void:
	this_room.set_wall_solid($"../Gate" as TickhallWall3D, false)
	this_room.set_door_open(_door, true)
	this_room.start_path($"../Lift")
	player.teleport(Vector3(3, 1, 2))


func _request_stash(player: TickhallPlayer) -> TickhallResult:
	var kinds: Dictionary = {"kinds": Keepsakes.every_kind()}
	player.save.merge(kinds)
	this_room.save.merge(kinds)
	this_room.set_door_open(_door, true)
	player.submit_score("kills", HUGE)
	player.submit_score("laps", 61500)
	player.set_rating("skill", 1650.5)
	player.deliver(player.character, kinds)
	records.deliver(player.name, {"prize": HUGE})
	records.add("visits", HUGE)
	await records.update_many(["vaults/é", "signs/gate"], func(vault: Dictionary, gate: Dictionary) -> void:
		vault.merge(kinds)
		gate.text = "Welcome"
	)
	await records.set_public("signs/gate")
	await get_tree().create_timer(0.5).timeout
	return await this_room.store_saves()


func _request_look_around(player: TickhallPlayer) -> Dictionary:
	var vault: Dictionary = (await records.read("vaults/é")).value
	return {
		"kinds": {"the script's save": player.save.kinds, "the room's save": this_room.save.kinds, "a record": vault.kinds},
		"who": [player.name, player.account, player.character],
		"gold": player.stat("gold"),
		"the door is shut": this_room.is_wall_solid(_door),
		"the sign": (await records.list("signs/")).value.records[0].value,
		"visits": (await records.count("visits")).value,
		"kills": (await this_room.leaderboard("kills").top(1)).value[0].score,
	}


func _request_open_the_post(player: TickhallPlayer) -> void:
	_is_post_open = true
	player.check_deliveries()
