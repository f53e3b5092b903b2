extends TickhallRoom
## The game of package mine as a room script, with the same messages and the same save.

const YIELD := 3

var _heard: Dictionary[TickhallPlayer, int] = {}


func _on_join(player: TickhallPlayer) -> void:
	_heard[player] = 0
	player.send("loaded", player.save.get_or_add("wallet", {"gold": 0, "digs": 0}))


func _on_leave(player: TickhallPlayer) -> void:
	_heard.erase(player)


func _request_dig(player: TickhallPlayer, number: int) -> void:
	var gift := randi_range(1, YIELD)
	player.save.wallet.digs += 1
	player.save.wallet.gold += YIELD - gift
	players[randi() % players.size()].save.wallet.gold += gift
	_heard[player] += 1
	player.send("dug", {"number": number, "heard": _heard[player], "digs": player.save.wallet.digs, "at": int(this_room.now() * 1e6)})


func _request_bank(player: TickhallPlayer) -> void:
	var wallet: Dictionary = player.save.wallet
	var banked := wallet.duplicate()
	var stored := await this_room.store_saves()
	if stored.ok and player.is_present:
		player.send("banked", banked)


func _request_travel(player: TickhallPlayer) -> void:
	this_room.go_together([player], this_room.level)


func _request_pid(_player: TickhallPlayer) -> int:
	return OS.get_process_id()


# Each of these first forges gold, which must never be stored.
func _request_spin(player: TickhallPlayer) -> void:
	player.save.wallet.gold += 1000
	var turns := 0
	while turns >= 0: turns += 1


func _request_crash(player: TickhallPlayer) -> void:
	player.save.wallet.gold += 1000
	OS.crash("on purpose")
