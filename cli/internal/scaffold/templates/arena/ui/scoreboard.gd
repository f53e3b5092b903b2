class_name Scoreboard
extends CenterContainer
## Each player's goals, knockouts and rating. At the end of the match it also names the winner.

const COLUMNS: Array[String] = ["PLAYER", "GOALS", "KNOCKOUTS", "RATING"]

var _state: MatchState

@onready var _title: Label = %Title
@onready var _table: GridContainer = %Table
@onready var _back: Button = %Back


func watch(state: MatchState) -> void:
	_state = state
	state.sync.changed.connect(_fill.unbind(1))
	_fill()


func _fill() -> void:
	_title.text = "%s %d : %d %s" % [Teams.name_of(1), _state.scores[0], _state.scores[1], Teams.name_of(2)]
	_back.visible = _state.phase == MatchState.Phase.FINISHED
	(%Result as Label).text = "Draw" if _state.winner == 0 else "Victory" if _state.winner == Tickhall.matchmaking.team else "Defeat"
	(%Result as Label).visible = _back.visible
	for cell in _table.get_children():
		cell.free()
	_add_row(COLUMNS, Color.LIGHT_SLATE_GRAY)
	for team: int in [1, 2]:
		for line: Dictionary in _state.lines.values():
			if line.team == team:
				var rating := str(line.rating) if line.rating_change == 0 else "%d (%+d)" % [line.rating, line.rating_change]
				_add_row([str(line.name), str(line.goals), str(line.knockouts), rating], Teams.color_of(team))


func _add_row(texts: Array[String], color: Color) -> void:
	for column in texts.size():
		var cell := Label.new()
		cell.text = texts[column]
		cell.modulate = color
		cell.horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT if column == 0 else HORIZONTAL_ALIGNMENT_RIGHT
		_table.add_child(cell)


func _on_back_visibility_changed() -> void:
	if is_node_ready() and _back.is_visible_in_tree():
		_back.grab_focus()


func _on_back_pressed() -> void:
	Tickhall.leave()
