## Tells whether the player's keys go to a text field.

# Godot keeps every viewport in this group. Each has a focus of its own.
const _VIEWPORTS := &"_viewports"


## The field may be in any viewport of [param node]'s window, or in a dialog that has the focus.
static func is_typing(node: Node) -> bool:
	for viewport: Viewport in node.get_tree().get_nodes_in_group(_VIEWPORTS):
		var focused := viewport.gui_get_focus_owner()
		if focused is LineEdit or focused is TextEdit:
			var window := focused.get_window()
			if window == node.get_window() or (window.visible and window.has_focus()):
				return true
	return false
