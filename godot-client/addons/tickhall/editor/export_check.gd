@tool
extends EditorExportPlugin
## Warns of an export that could not reach its server. Its developer would not notice, since
## their own machine has a server, and a run from the editor needs no permission.

const _RuleStubs := preload("rule_stubs.gd")
const _Settings := preload("../settings.gd")
const _Url := preload("../account/url.gd")

const _SANDBOX: String = "codesign/entitlements/app_sandbox/"


## Names the permission that a preset lacks, or returns "". [param option] reads the preset.
static func missing_permission(features: PackedStringArray, option: Callable) -> String:
	if "android" in features and not option.call("permissions/internet"):
		if "android.permission.INTERNET" not in option.call("permissions/custom_permissions"):
			return "Android will not let this export use the network. Tick Permissions > Internet in the export preset."
	if "macos" in features and option.call(_SANDBOX + "enabled") and not option.call(_SANDBOX + "network_client"):
		return (
			"The sandbox of macOS will not let this export use the network. Tick "
			+ "Codesign > Entitlements > App Sandbox > Network Client in the export preset."
		)
	return ""


func _get_name() -> String:
	return "Tickhall"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, flags: int) -> void:
	# A run from the editor's Remote Debug has flags, and is not for players. Nor is a server's pack.
	if flags != 0 or _RuleStubs.SERVER_FEATURE in features:
		return
	for warning: String in [_local_url(features), missing_permission(features, get_option)]:
		if not warning.is_empty():
			get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Tickhall", warning)


func _local_url(features: PackedStringArray) -> String:
	var setting: String = _Settings.URL["name"]
	var url: String = ProjectSettings.get_setting(setting, _Settings.URL["default"])
	for feature: String in features:
		url = ProjectSettings.get_setting("%s.%s" % [setting, feature], url)
	if not _Url.new(url).is_local():
		return ""
	return (
		"This export points at %s, which is each player's own machine. Set the project " % url
		+ "setting tickhall/url.template to your server's public address."
	)
