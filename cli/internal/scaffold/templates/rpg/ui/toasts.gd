class_name Toasts
extends VBoxContainer
## Short lines of news at the top of the screen.

const MOST := 3
const SECONDS := 4.0


func _ready() -> void:
	Tickhall.message.connect(_on_message)
	Tickhall.notice.connect(_on_notice)
	Tickhall.reconnecting.connect(_on_reconnecting)
	Tickhall.friends.requested.connect(_on_friend_request)
	Tickhall.party.invited.connect(_on_party_invitation)
	Tickhall.guild.invited.connect(_on_guild_invitation)


func add(text: String) -> void:
	if get_child_count() >= MOST:
		get_child(0).free()
	var toast := Label.new()
	toast.text = text
	toast.theme_type_variation = &"Plate"
	toast.size_flags_horizontal = SIZE_SHRINK_CENTER
	add_child(toast)
	var fading := toast.create_tween()
	fading.tween_property(toast, "modulate:a", 0.0, 0.4).set_delay(SECONDS)
	fading.tween_callback(toast.queue_free)


func _on_message(message_name: String, value: Variant) -> void:
	if message_name == "toast":
		add(str(value))


func _on_notice(_code: String, message: String, _seconds: float) -> void:
	add(message)


func _on_reconnecting(_code: String, _message: String) -> void:
	add("Reconnecting…")


func _on_friend_request(player_name: String) -> void:
	add("%s wants to be your friend. Press F to answer." % player_name)


func _on_party_invitation(invitation: Dictionary) -> void:
	add("%s invites you to a party. Press F to answer." % invitation.from)


func _on_guild_invitation(invitation: Dictionary) -> void:
	add("%s invites you to %s. Answer at the guild hall." % [invitation.from, invitation.name])
