@tool
extends EditorExportPlugin
## Warns of an export that would look for its server on each player's own machine. Its
## developer would not notice, since their machine has one.

const _RuleStubs := preload("rule_stubs.gd")
const _Settings := preload("../settings.gd")
const _Url := preload("../account/url.gd")


func _get_name() -> String:
	return "Tickhall"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, flags: int) -> void:
	var setting: String = _Settings.URL["name"]
	var url: String = ProjectSettings.get_setting(setting, _Settings.URL["default"])
	for feature: String in features:
		url = ProjectSettings.get_setting("%s.%s" % [setting, feature], url)
	# A run from the editor's Remote Debug has flags, and is not for players.
	if flags == 0 and _RuleStubs.SERVER_FEATURE not in features and _Url.new(url).is_local():
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Tickhall", (
			"This export points at %s, which is each player's own machine. Set the project " % url
			+ "setting tickhall/url.template to your server's public address."
		))
