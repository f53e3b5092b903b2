extends CanvasLayer

var has_run := false


func _ready() -> void:
	has_run = true


func _process(_delta: float) -> void:
	has_run = true


func show_score(_score: int, _is_best := false) -> void:
	has_run = true
