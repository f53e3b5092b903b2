extends GameWindow
## The dungeon's gate. The leader takes the whole party in, and a player with no party goes alone.

const ICON := preload("../art/sword.svg")

@onready var _members: Rows = %Members


func _ready() -> void:
	super()
	Tickhall.party.changed.connect(refresh)


func _fill() -> void:
	_members.clear()
	for member in Tickhall.party.members:
		_members.add(ICON, str(member.name), "Leader" if member.leader else "Member")
	if Tickhall.party.members.is_empty():
		_members.add(ICON, "You are alone", "Make a party under Friends, or be brave")


func _on_enter_pressed() -> void:
	if Tickhall.party.id == 0 or Tickhall.party.is_leader:
		finish(await Tickhall.party.join("dungeon", {"private": true}))
	else:
		finish(await Tickhall.party.follow())
