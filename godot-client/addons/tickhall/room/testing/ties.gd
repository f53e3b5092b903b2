extends RefCounted
## The parties, friends and blocks of a test room's accounts.

var _of: Dictionary[int, Dictionary] = {}
var _parties := 0


## Returns the properties of a [TickhallPlayer] that hold them.
func of(account: int) -> Dictionary:
	return _of.get_or_add(account, {"party": 0, "is_party_leader": false, "_friends": [], "_blocked": []})


func make_party(accounts: Array[int]) -> void:
	_parties += 1
	for account in accounts:
		of(account).merge({"party": _parties, "is_party_leader": account == accounts[0]}, true)


func leave_party(account: int) -> void:
	of(account).merge({"party": 0, "is_party_leader": false}, true)


func set_friend(account: int, other: int, is_friend: bool) -> void:
	var friends: Array = of(account)._friends
	of(account)._friends = friends.filter(func(friend: int) -> bool: return friend != other) + ([other] if is_friend else [])


func set_blocked(account: int, blocked: Array[int]) -> void:
	of(account)._blocked = blocked
