extends CanvasLayer
## A menu of the demo's places, in the corner of every scene. Each scene's TickhallWorld joins by itself.

const _TOWN := "res://demo/rpg/town.tscn"
const _PLACES: Dictionary[String, String] = {
	"RPG": _TOWN,
	"Lobby": "res://demo/main.tscn",
	"Top-down, moved by the server": "res://demo/movement/dungeon.tscn",
	"Platformer, moved by the server": "res://demo/movement/cliffs.tscn",
	"Platformer, reported": "res://demo/movement/rooftops.tscn",
	"3D, reported": "res://demo/movement/courtyard.tscn",
}


func _ready() -> void:
	name = "Menu"
	var button := MenuButton.new()
	button.text = "Places"
	button.flat = false
	button.theme = preload("lobby/theme.tres")
	for place in _PLACES:
		button.get_popup().add_item(place)
	button.get_popup().index_pressed.connect(go_to)
	add_child(button)
	button.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_MINSIZE, 12)


## Returns to the level in the player's save. A new player, whom that would put in the lobby, starts in the town.
func carry_on() -> void:
	var result := await Tickhall.join()
	if not result.ok or Tickhall.scene.is_empty():
		go_to(0)


## Goes to a place, by its index in the menu.
func go_to(index: int) -> void:
	Tickhall.leave()
	get_tree().change_scene_to_file(str(_PLACES.values()[index]))
