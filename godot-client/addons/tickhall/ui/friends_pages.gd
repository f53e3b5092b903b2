extends RefCounted
## What the pages of a [TickhallFriendsPanel] hold. A page is a Callable that returns rows for menu_rows.gd.

signal opened(title: String, page: Callable, from_key: String)
## [param work] takes the text that the player enters.
signal asked(title: String, text: String, max_length: int, work: Callable, done: String)
## [param work] awaits a TickhallResult, and [param done] is what to say if it succeeds.
signal acted(work: Callable, done: String)

const STATUS_LENGTH: int = 128

var has_friends: bool = true
var has_parties: bool = true

var _friends: TickhallFriends
var _party: TickhallParty
var _account: TickhallAccount


func _init(client: TickhallClient) -> void:
	_friends = client.friends
	_party = client.party
	_account = client.account


func overview() -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	_add_section(rows, "invitation", tr("Invitations"), _party.invitations.map(func(invitation: Dictionary) -> Dictionary:
		return _person(invitation["from"], tr("Invites you to a party"), _invitation.bind(invitation))))
	_add_section(rows, "request", tr("Friend requests"), _friends.incoming.map(func(asker: Dictionary) -> Dictionary:
		return _person(asker["name"], "", _request.bind(asker["name"]))))
	_add_section(rows, "member", tr("Party, code %s") % _party.code, _party.members.map(_member_row))
	var online: Array[Dictionary] = _friends.all.filter(func(friend: Dictionary) -> bool: return friend["online"])
	var offline: Array[Dictionary] = _friends.all.filter(func(friend: Dictionary) -> bool: return not friend["online"])
	_add_section(rows, "friend", tr("Friends, %d online") % online.size(), (online + offline).map(_friend_row))
	_add_section(rows, "sent", tr("Sent requests"), _friends.outgoing.map(func(other: Dictionary) -> Dictionary:
		return _person(other["name"], "", _sent.bind(other["name"]), true)))
	if rows.is_empty() and has_friends:
		rows.append({"key": "empty", "text": tr("No friends yet. Others can add you as %s.") % _account.username})
	return rows


func party() -> Array[Dictionary]:
	var rows: Array[Dictionary] = [_question("Invite a player", "", 32, _party.invite, "Invitation sent."), _question("Enter a party's code", "", 12, _party.enter)]
	if _party.id == 0:
		rows.append(_action("Make a party", _party.create))
		return rows
	rows.append(_action("Copy the code", func() -> TickhallResult:
		DisplayServer.clipboard_set(_party.code)
		return TickhallResult.success()))
	if "room" in _party._mirror.state:
		rows.append(_action("Go to the party's room", _party.follow))
	rows.append(_action("Leave the party", _party.leave))
	return rows


func settings() -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	if has_friends:
		rows.append(_question("Set your status", _friends.status, STATUS_LENGTH, _friends.set_status).merged({"detail": _friends.status}))
		rows.append(_action("Appear online" if _friends.is_hidden else "Appear offline", _friends.set_hidden.bind(not _friends.is_hidden)))
	rows.append(_question("Block a player", "", 32, _friends.block))
	rows.append(_action("Blocked players", _open_blocked))
	return rows


func _open_blocked() -> TickhallResult:
	var result: TickhallResult = await _friends.list_blocked()
	if result.ok:
		opened.emit(tr("Blocked players"), _blocked.bind(result.value), "")
	return result


func _blocked(players: Array[Dictionary]) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	for player: Dictionary in players:
		rows.append({"key": player["name"], "text": tr("Unblock %s") % player["name"], "press": acted.emit.bind(_friends.unblock.bind(player["name"]), "")})
	if rows.is_empty():
		rows.append({"key": "nobody", "text": tr("You have blocked nobody.")})
	return rows


func _invitation(invitation: Dictionary) -> Array[Dictionary]:
	return [_action("Accept", _party.accept.bind(invitation)), _action("Decline", _party.decline.bind(invitation)), _block(invitation["from"])]


func _request(player: String) -> Array[Dictionary]:
	return [_action("Accept", _friends.add.bind(player)), _action("Decline", _friends.remove.bind(player)), _block(player)]


func _sent(player: String) -> Array[Dictionary]:
	return [_action("Take the request back", _friends.remove.bind(player))]


func _member_row(member: Dictionary) -> Dictionary:
	var notes: PackedStringArray = []
	if member["leader"]:
		notes.append(tr("Leader"))
	if not member["online"]:
		notes.append(tr("Offline"))
	return _person(member["name"], ", ".join(notes), party if member["account"] == _account.id else _member.bind(member), not member["online"])


func _member(member: Dictionary) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	if has_friends and _friend_of(member["account"]).is_empty():
		rows.append(_action("Add as a friend", _friends.add.bind(member["name"])))
	if _party.is_leader:
		rows.append(_action("Make leader", _party.promote.bind(member["name"])))
		rows.append(_action("Remove from the party", _party.kick.bind(member["name"])))
	rows.append(_block(member["name"]))
	return rows


func _friend_row(friend: Dictionary) -> Dictionary:
	var level: String = friend["level"]
	var notes: PackedStringArray = [tr("Offline") if not friend["online"] else tr("Online") if level.is_empty() else tr(level.capitalize())]
	if friend["character_name"] not in ["", friend["name"]]:
		notes.append(tr("as %s") % friend["character_name"])
	var detail: String = " ".join(notes) + ("" if friend["status"] == "" else ": %s" % friend["status"])
	return _person(friend["name"], detail, _friend.bind(friend["account"]), not friend["online"])


func _friend(account: int) -> Array[Dictionary]:
	var friend: Dictionary = _friend_of(account)
	var rows: Array[Dictionary] = []
	if friend.is_empty():
		return rows
	if friend["status"] != "":
		rows.append({"key": "status", "text": friend["status"]})
	if friend["can_join"]:
		rows.append(_action("Join their room", _friends.join.bind(friend["name"])))
	if has_parties and not _party.members.any(func(member: Dictionary) -> bool: return member["account"] == account):
		rows.append(_action("Invite to the party", _party.invite.bind(friend["name"]), "Invitation sent."))
	rows.append(_confirmed("Remove friend", friend["name"], _friends.remove))
	rows.append(_block(friend["name"]))
	return rows


func _friend_of(account: Variant) -> Dictionary:
	for friend: Dictionary in _friends.all:
		if friend["account"] == account:
			return friend
	return {}


func _block(player: Variant) -> Dictionary:
	return _confirmed("Block", player, _friends.block)


func _confirmed(label: String, player: Variant, work: Callable) -> Dictionary:
	var page := func() -> Array[Dictionary]:
		return [_action("Cancel", TickhallResult.success), _action(label, work.bind(player))]
	return {"key": "ask " + label, "text": tr(label), "press": opened.emit.bind("%s: %s?" % [tr(label), player], page, "")}


func _add_section(rows: Array[Dictionary], kind: String, heading: String, people: Array) -> void:
	if not people.is_empty():
		rows.append({"key": kind, "text": heading})
	for person: Dictionary in people:
		var key: String = "%s %s" % [kind, person["text"]]
		rows.append(person.merged({"key": key, "press": opened.emit.bind(person["text"], person["page"], key)}))


func _person(player: Variant, detail: String, page: Callable, dim: Variant = false) -> Dictionary:
	return {"text": player, "detail": detail, "page": page, "dim": dim}


func _action(label: String, work: Callable, done: String = "") -> Dictionary:
	return {"key": label, "text": tr(label), "press": acted.emit.bind(work, done)}


func _question(label: String, text: String, max_length: int, work: Callable, done: String = "") -> Dictionary:
	return {"key": label, "text": tr(label), "press": asked.emit.bind(tr(label), text, max_length, work, done)}
