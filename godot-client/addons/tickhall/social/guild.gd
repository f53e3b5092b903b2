class_name TickhallGuild
extends RefCounted
## The guild of the player's character, as [member TickhallClient.guild].
##
## [codeblock]
## var made := await Tickhall.guild.create("Night Owls")
## if made.ok:
##     await Tickhall.guild.invite("bo")
## [/codeblock]
## The properties follow the server by themselves, and hold a call's effect once it returns. Every method is
## awaited and returns a [TickhallResult]. Calling one twice does no harm.

## A property has changed.
signal changed
## A guild has invited the player, now or while they were away. Pass the invitation to [method accept] or [method decline].
signal invited(invitation: Dictionary)
## A player asks to join, and this player is an officer or an owner. Pass the name to [method invite] or [method kick].
signal applied(player_name: String)

const _Mirror := preload("mirror.gd")
const _Pushes := preload("pushes.gd")
const _Rows := preload("rows.gd")

## The guild's id, or 0 outside a guild. No other guild ever gets it. Read only.
var id: int:
	get:
		return _state.get("id", 0)
## The guild's name, or empty. Read only.
var name: String:
	get:
		return _state.get("name", "")
## The player's role: [code]"owner"[/code], [code]"officer"[/code], [code]"member"[/code] or empty. Read only.
var role: String:
	get:
		return _state.get("role", "")
## How many members a guild can have. Read only.
var capacity: int:
	get:
		return _state.get("capacity", 0)
## Every member, the highest role first, with [code]name[/code], [code]role[/code] and [code]character[/code]. Read only.
var members: Array[Dictionary]:
	get:
		return _Rows.of(_state, "members")
## Who asks to join, with [code]name[/code] and [code]character[/code]. Only officers and owners see them. Read only.
var applicants: Array[Dictionary]:
	get:
		return _Rows.of(_state, "applicants")
## Whom the guild has invited, like [member applicants]. Read only.
var invitees: Array[Dictionary]:
	get:
		return _Rows.of(_state, "invitees")
## The invitations to the player. Each has the [code]guild[/code]'s id, its [code]name[/code], and who it is [code]from[/code]. Read only.
var invitations: Array[Dictionary]:
	get:
		return _Rows.of(_state, "invitations")
## The guilds that the player has asked to join, like [member invitations]. Read only.
var requests: Array[Dictionary]:
	get:
		return _Rows.of(_state, "requests")

var _pushes: _Pushes
var _mirror: _Mirror
var _state: Dictionary = {}


func _init(pushes: _Pushes) -> void:
	_pushes = pushes
	_mirror = _Mirror.new(pushes, "guild", "guild.changed")
	_mirror.loaded.connect(_on_loaded)
	_mirror.want()


## Waits until the properties are loaded. Use it to read them right after a login.
func refresh() -> TickhallResult:
	return await _mirror.refresh()


## Finds guilds by a part of their name. The value lists up to 50, each with [code]id[/code], [code]name[/code] and [code]size[/code].
func search(text: String = "") -> TickhallResult:
	var result: TickhallResult = await _pushes.request("search_guilds", {"text": text})
	return TickhallResult.success(_Rows.of(result.value, "guilds")) if result.ok else result._or_warning()


## Makes a guild, with the player as its owner.
func create(guild_name: String) -> TickhallResult:
	return await _mirror.change("create_guild", {"name": guild_name})


## Asks to join a guild. If it has invited the player, they join at once.
func join(guild_name: String) -> TickhallResult:
	return await _mirror.change("join_guild", {"name": guild_name})


## Accepts one of the [member invitations].
func accept(invitation: Dictionary) -> TickhallResult:
	return await _mirror.change("accept_guild", {"guild": invitation.get("guild")})


## Refuses one of the [member invitations], or withdraws one of the [member requests].
func decline(invitation: Dictionary) -> TickhallResult:
	return await _mirror.change("decline_guild", {"guild": invitation.get("guild")})


## Leaves the guild, which ends with its last member. While it has others, its only owner cannot leave.
func leave() -> TickhallResult:
	return await _mirror.change("leave_guild")


## Invites a player, or lets in one of the [member applicants]. It is for officers and owners.
func invite(player_name: String) -> TickhallResult:
	return await _mirror.change("invite_to_guild", {"name": player_name})


## Removes a member, refuses an applicant or withdraws an invitation. Only an owner can remove an officer or an owner.
func kick(player_name: String) -> TickhallResult:
	return await _mirror.change("kick_from_guild", {"name": player_name})


## Makes a member an [code]"owner"[/code], an [code]"officer"[/code] or a [code]"member"[/code].
## It is for owners, though an officer can step down.
func set_role(player_name: String, new_role: String) -> TickhallResult:
	return await _mirror.change("set_guild_role", {"name": player_name, "role": new_role})


## Ends the guild for good. It is for owners.
func disband() -> TickhallResult:
	return await _mirror.change("disband_guild")


func _on_loaded(state: Dictionary) -> void:
	if state == _state:
		return
	var old_invitations: Array[Dictionary] = invitations
	var old_applicants: Array[Dictionary] = applicants
	_state = state
	var new_invitations: Array[Dictionary] = _added(old_invitations, invitations, "guild")
	var new_applicants: Array[Dictionary] = _added(old_applicants, applicants, "character")
	changed.emit()
	for invitation: Dictionary in new_invitations:
		invited.emit(invitation)
	for applicant: Dictionary in new_applicants:
		applied.emit(applicant["name"])


static func _added(before: Array[Dictionary], after: Array[Dictionary], id_key: String) -> Array[Dictionary]:
	var known: Dictionary[int, Dictionary] = _Rows.by(before, id_key)
	return after.filter(func(row: Dictionary) -> bool: return not known.has(row[id_key]))
