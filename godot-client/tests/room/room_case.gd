extends "res://tests/harness/test_case.gd"
## The base of tests that play in the bazaar, where Ada and Bo each have 100 gold and a ring.

const Bazaar := preload("bazaar.gd")

const NULL_CALL := "on a null value"

var room: TickhallTestRoom
var bazaar: Bazaar
var ada: TickhallPlayer
var bo: TickhallPlayer


func before_each() -> void:
	room = TickhallTestRoom.new("res://tests/room/bazaar.tscn")
	bazaar = room.level.get_node("Room")
	ada = room.join("Ada")
	bo = room.join("Bo")


func after_each() -> void:
	room.close()


## Runs [param deed] as the handler of a request of Ada's.
func ada_does(deed: Callable) -> TickhallResult:
	bazaar.deed = deed
	return await room.request(ada, "do")


func stumble() -> void:
	var nothing: Node = null
	nothing.get_parent()


func bag_of(player: TickhallPlayer) -> Array:
	return player.save.bag


## Gives Ada's ring to Bo, for 10 of his gold.
func trade() -> void:
	bo.add_stat("gold", -10)
	ada.add_stat("gold", 10)
	bag_of(bo).append(bag_of(ada).pop_back())


## Checks what each player has, and what the server would give them on their next visit.
func check_untouched() -> void:
	for player: TickhallPlayer in [ada, bo]:
		for seen: TickhallPlayer in [player, room.join(player.name)]:
			check_eq(seen.stat("gold"), 100, "the gold of " + seen.name)
			check_eq(bag_of(seen), [{"name": "%s's ring" % seen.name}], "the bag of " + seen.name)
