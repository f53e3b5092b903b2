extends TickhallRoom
## A room whose handlers and hooks run whatever the test gives them.

## What ran of this script, for the test that it stays silent in a game.
static var calls: Array[String] = []

var deed: Callable
var each_frame: Callable
var on_admit: Callable
var on_death: Callable
var on_hurt: Callable
var on_revive: Callable
var on_upgrade: Callable


func _enter_tree() -> void:
	calls.append("_enter_tree")


func _ready() -> void:
	calls.append("_ready")


func _physics_process(_delta: float) -> void:
	if each_frame.is_valid():
		each_frame.call()


func _on_bell_timeout() -> void:
	calls.append("timeout")


func _on_admit(player: TickhallPlayer) -> Variant:
	if on_admit.is_valid():
		on_admit.call()
	return fail("barred", "Not you.") if player.name == "thief" else null


func _on_join(player: TickhallPlayer) -> void:
	player.save.get_or_add("bag", [{"name": "%s's ring" % player.name}])


func _on_leave(player: TickhallPlayer) -> void:
	player.save.visits = player.save.get("visits", 0) + 1


func _upgrade_save(save: Dictionary, from_version: int) -> void:
	if from_version < 2:
		save.bag = [{"name": save.item}]
		save.erase("item")
	if on_upgrade.is_valid():
		on_upgrade.call(save)


func _on_chat(_player: TickhallPlayer, text: String, _channel: String) -> Variant:
	if "spam" in text:
		return fail("spam", "No spam.")
	return text.replace("darn", "****")


func _on_hurt(target: Node, amount: int, _by: Node) -> int:
	return on_hurt.call(target, amount) if on_hurt.is_valid() else amount


func _on_death(victim: Node, killer: Node) -> void:
	if on_death.is_valid():
		on_death.call(victim, killer)


func _on_revive(player: TickhallPlayer) -> void:
	if on_revive.is_valid():
		on_revive.call(player)


func _request_do(player: TickhallPlayer) -> Variant:
	return await deed.call(player)


func _on_delivery(player: TickhallPlayer, delivery: TickhallDelivery) -> bool:
	if player.save.get("is_full", false):
		return false
	var mail: Array = player.save.get_or_add("mail", [])
	mail.append([delivery.sender_name, delivery.returned, delivery.value])
	return true
