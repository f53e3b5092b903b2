extends GameWindow
## Founding and joining a guild, its members, and its bank.

const ICON := preload("../art/knight.svg")

@onready var _title: Label = %Title
@onready var _people: Rows = %People
@onready var _entry: LineEdit = %Entry
@onready var _submit: Button = %Submit
@onready var _bank: Control = %Bank
@onready var _balance: Label = %Balance
@onready var _amount: SpinBox = %Amount


func _ready() -> void:
	super()
	Tickhall.guild.changed.connect(refresh)


func _fill() -> void:
	var guild := Tickhall.guild
	_bank.visible = guild.id != 0
	_title.text = guild.name if _bank.visible else "Guild hall"
	_entry.placeholder_text = "A player's name" if _bank.visible else "A name for your guild"
	_submit.text = "Invite" if _bank.visible else "Found it"
	_people.clear()
	for invitation in guild.invitations:
		_people.add(ICON, str(invitation.name), "%s invites you" % invitation.from, "Join", _accept.bind(invitation))
	for member in guild.members:
		_add_member(member)
	if _bank.visible:
		await _fill_balance()


func _add_member(member: Dictionary) -> void:
	var member_name: String = member.name
	var role: String = member.role
	if member.character == Tickhall.characters.current.id:
		_people.add(ICON, member_name, role.capitalize(), "Leave", _leave)
	elif Tickhall.guild.role == "owner" and role != "owner":
		_people.add(ICON, member_name, role.capitalize(), "Promote", _promote.bind(member_name, role))
	else:
		_people.add(ICON, member_name, role.capitalize())


func _fill_balance() -> void:
	var gold := await _read_balance()
	if gold >= 0:
		_balance.text = "%d gold" % gold


# Returns -1 if the bank cannot be read.
func _read_balance() -> int:
	var read := await Tickhall.request("balance")
	if not read.ok:
		return -1
	var bank: Dictionary = read.value
	return bank.get("gold", 0)


func _accept(invitation: Dictionary) -> void:
	finish(await Tickhall.guild.accept(invitation))


func _promote(member_name: String, role: String) -> void:
	finish(await Tickhall.guild.set_role(member_name, "officer" if role == "member" else "owner"))


func _leave() -> void:
	# A guild ends with its last member, and nobody could reach its bank again.
	var gold := await _read_balance() if Tickhall.guild.members.size() == 1 else 0
	if gold != 0:
		tell("Take the gold out of the bank first." if gold > 0 else "The bank cannot be read. Try again.")
		return
	finish(await Tickhall.guild.leave())


func _on_submit_pressed() -> void:
	var text := _entry.text
	_entry.clear()
	if Tickhall.guild.id == 0:
		finish(await Tickhall.guild.create(text))
	else:
		finish(await Tickhall.guild.invite(text), "You invited %s." % text)


func _move_gold(direction: int) -> void:
	await ask("deposit", _amount.value * direction)
