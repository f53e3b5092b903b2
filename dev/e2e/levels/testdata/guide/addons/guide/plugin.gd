@tool
extends EditorPlugin
## Follows docs/guide/levels.md in the real editor, and takes its pictures if it is given a folder.

const SCENE := "res://cave.tscn"
const PLAN: PackedStringArray = [
	"#..................#",
	"#..................#",
	"#..................#",
	"#..................#",
	"#.......----.......#",
	"#..................#",
	"#...---............#",
	"#............../####",
	"####################",
]

var _root: Node
var _pictures := ""


func _ready() -> void:
	var args := OS.get_cmdline_user_args()
	if args.is_empty():
		return
	_pictures = args[1] if args.size() > 1 else ""
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	await _open_empty_scene()
	await _follow_guide()
	get_tree().quit()


func _open_empty_scene() -> void:
	FileAccess.open(SCENE, FileAccess.WRITE).store_string('[gd_scene format=3]\n\n[node name="Cave" type="Node2D"]\n')
	EditorInterface.get_resource_filesystem().update_file(SCENE)
	while _root == null:
		EditorInterface.open_scene_from_path(SCENE)
		await _frames(5)
		_root = EditorInterface.get_edited_scene_root()
	EditorInterface.set_main_screen_editor("2D")


func _follow_guide() -> void:
	var ground: TileMapLayer = _add("Ground", TileMapLayer.new(), {"tile_set": _tile_set()})
	for y in PLAN.size():
		for x in PLAN[y].length():
			if PLAN[y][x] != ".":
				ground.set_cell(Vector2i(x, y), 0, Vector2i("#-/".find(PLAN[y][x]), 0))
	var level := _add("Level", TickhallLevel.new(), {"mode": "platformer", "body_size": Vector2(16, 24)})
	_add("Start", TickhallSpawn2D.new(), {"position": Vector2(96, 240)})
	await _picture("levels-settings.png", level)

	var curve := Curve2D.new()
	curve.add_point(Vector2(448, 230))
	curve.add_point(Vector2(448, 60))
	var saw := _add("Saw", TickhallTrap2D.new(), {"position": Vector2(448, 230), "path": _add("SawPath", Path2D.new(), {"curve": curve})})
	_add("Shape", CollisionShape2D.new(), {"shape": CircleShape2D.new()}, saw)
	_add("Sprite", Sprite2D.new(), {"texture": load("res://art/saw.svg")}, saw)
	await _picture("levels-trap.png", saw)

	var player := _add("Player", Sprite2D.new(), {"texture": load("res://art/hero.svg"), "position": Vector2(96, 240)})
	var world := _add("World", TickhallWorld.new(), {"level": "cave", "login_as_guest": true, "player": player})
	if _pictures == "":
		_add_what_the_editor_misreads()
	EditorInterface.mark_scene_as_unsaved()
	_choose("Export Tickhall Levels")
	await _picture("levels-export.png", world)


# In the editor these defaults read as null, and a flipped 0 is -0 until it is saved and read again.
func _add_what_the_editor_misreads() -> void:
	_add("Statue", Marker2D.new(), {"script": load("res://statue.gd")})
	var outline := PackedVector2Array([Vector2(0, 0), Vector2(8, 0), Vector2(0, 8)])
	for i in outline.size():
		outline[i].x *= -1.0
	var ledge := _add("Ledge", StaticBody2D.new(), {"position": Vector2(560, 40)})
	var shape := ConvexPolygonShape2D.new()
	shape.points = outline
	_add("Shape", CollisionShape2D.new(), {"shape": shape}, ledge)


func _tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(32, 32)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = load("res://art/tiles.svg")
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	var outlines := [
		[Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
		[Vector2(-16, -16), Vector2(16, -16), Vector2(16, -8), Vector2(-16, -8)],
		[Vector2(-16, 16), Vector2(16, -16), Vector2(16, 16)],
	]
	for i in outlines.size():
		atlas.create_tile(Vector2i(i, 0))
		var data := atlas.get_tile_data(Vector2i(i, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, outlines[i])
		data.set_collision_polygon_one_way(0, 0, i == 1)
	return tiles


func _add(node_name: String, node: Node, properties: Dictionary, parent := _root) -> Node:
	node.name = node_name
	parent.add_child(node)
	node.owner = _root
	for property: String in properties:
		node.set(property, properties[property])
	return node


func _choose(item: String) -> void:
	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for i in menu.item_count:
			if menu.get_item_text(i) == item:
				menu.id_pressed.emit(menu.get_item_id(i))
				menu.index_pressed.emit(i)
				return
	push_error("No menu has %s." % item)


func _picture(file: String, selected: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(selected)
	EditorInterface.edit_node(selected)
	await _frames(5)
	if _pictures == "":
		return
	await _frames(5)
	RenderingServer.force_draw()
	var screen := get_tree().root.get_texture().get_image()
	screen.get_region(Rect2i(0, 0, screen.get_width(), 660)).save_png(_pictures.path_join(file))


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame
