class_name Menu
extends Control
## The menu that Escape opens. It also lets a guest choose a name and a password, and so keep their progress.

signal account_changed

@onready var _buttons: Control = %Buttons
@onready var _form: Control = %Form
@onready var _username: LineEdit = %Username
@onready var _password: LineEdit = %Password
@onready var _status: Label = %Status


func _exit_tree() -> void:
	get_tree().paused = false


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("menu") and Tickhall.account.is_logged_in:
		get_viewport().set_input_as_handled()
		if visible:
			close()
		else:
			open()


func open() -> void:
	var is_in_match := Tickhall.state != TickhallClient.State.OFFLINE
	# The match goes on. Pausing only keeps the menu's keys and clicks from moving the fighter.
	get_tree().paused = is_in_match
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	show()
	_buttons.show()
	_form.hide()
	_status.hide()
	(%Leave as Control).visible = is_in_match
	(%Keep as Control).visible = Tickhall.account.is_guest
	(%Resume as Control).grab_focus()


func close() -> void:
	get_tree().paused = false
	hide()


func _tell(message: String) -> void:
	_status.text = message
	_status.show()


func _on_keep_pressed() -> void:
	_buttons.hide()
	_form.show()
	_username.grab_focus()


func _on_save_pressed() -> void:
	var result := await Tickhall.account.upgrade_guest(_username.text, _password.text)
	if not result.ok:
		_tell(result.message)
		return
	_password.clear()
	account_changed.emit()
	if visible:
		open()
		_tell("You can now log in as %s." % Tickhall.account.username)


func _on_leave_pressed() -> void:
	Tickhall.leave()


func _on_log_out_pressed() -> void:
	close()
	await Tickhall.logout()


func _on_quit_pressed() -> void:
	get_tree().quit()
