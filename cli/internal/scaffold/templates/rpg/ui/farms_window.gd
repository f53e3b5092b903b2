extends GameWindow
## The way to this player's farm, and to their friends'.

const OWN := preload("../art/pumpkin.svg")
const FRIEND := preload("../art/sprout.svg")

@onready var _farms: Rows = %Farms


func _fill() -> void:
	_farms.clear()
	_farms.add(OWN, "Your farm", "Plant and harvest", "Go home", _visit.bind(Tickhall.account.id))
	for friend in Tickhall.friends.all:
		_farms.add(FRIEND, "%s's farm" % friend.name, "Online" if friend.online else "Away", "Visit", _visit.bind(friend.account))


func _visit(account: int) -> void:
	finish(await Tickhall.join("farm", {"key": account}))
