class_name Rows
extends VBoxContainer
## A list in a window. Each row has an icon, two lines of text and perhaps a button.

const ROW := preload("row.tscn")

# The row that had the focus before the list was cleared, for those who play with keys or a gamepad.
var _focused := -1


func clear() -> void:
	_focused = -1
	for index in get_child_count():
		if (get_child(index).get_node("%Action") as Button).has_focus():
			_focused = index
	for row in get_children():
		remove_child(row)
		row.queue_free()


func add(icon: Texture2D, title: String, detail: String, action: String = "", on_press: Callable = Callable()) -> void:
	var row := ROW.instantiate()
	add_child(row)
	(row.get_node("%Icon") as TextureRect).texture = icon
	(row.get_node("%Title") as Label).text = title
	(row.get_node("%Detail") as Label).text = detail
	var button: Button = row.get_node("%Action")
	button.text = action
	button.visible = not action.is_empty()
	if button.visible:
		button.pressed.connect(on_press)
		if row.get_index() <= _focused:
			button.grab_focus()


func add_item(id: String, count: int, action: String, on_press: Callable) -> void:
	var item := Catalog.ITEMS[id]
	add(item.icon, item.title if count == 1 else "%s × %d" % [item.title, count], item.describe(), action, on_press)
