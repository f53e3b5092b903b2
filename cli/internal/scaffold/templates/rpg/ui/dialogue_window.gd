extends GameWindow
## A talk with the elder. The rules send each of his lines, with the answers to it.

@onready var _line: Label = %Line
@onready var _answers: Control = %Answers


func _fill() -> void:
	_line.text = ""
	await _say("")


func _say(answer: String) -> void:
	_close.grab_focus()
	for button in _answers.get_children():
		button.queue_free()
	var heard := await Tickhall.request("talk", answer)
	if not heard.ok:
		tell(heard.message)
		return
	_line.text = heard.value["text"]
	var answers: Dictionary = heard.value["answers"]
	for key: String in answers:
		var button := Button.new()
		button.text = answers[key]
		button.pressed.connect(_say.bind(key))
		_answers.add_child(button)
