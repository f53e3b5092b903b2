## Tells whether the player's keys go to a text field or a menu.

## The group of the ready panels, in which the keys that walk also move the focus.
const MENUS := &"tickhall_menus"
# Godot keeps every viewport in this group. Each has a focus of its own.
const _VIEWPORTS := &"_viewports"


## The field may be in any viewport of [param node]'s window, or in a dialog that has the focus.
static func is_typing(node: Node) -> bool:
	for viewport: Viewport in node.get_tree().get_nodes_in_group(_VIEWPORTS):
		var focused := viewport.gui_get_focus_owner()
		if focused is LineEdit or focused is TextEdit or _is_in_menu(focused):
			var window := focused.get_window()
			if window == node.get_window() or (window.visible and window.has_focus()):
				return true
	return false


static func _is_in_menu(focused: Control) -> bool:
	return focused != null and focused.get_tree().get_nodes_in_group(MENUS).any(func(menu: Node) -> bool: return menu.is_ancestor_of(focused))
