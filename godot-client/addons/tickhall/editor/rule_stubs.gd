@tool
extends EditorExportPlugin
## Keeps the rules out of a game's export. Each secret script becomes a stub with the same base
## and class_name, so scenes still load, and the values that scenes give it are left out.

const _Nodes := preload("../export/nodes.gd")
const _Secrets := preload("../export/secrets.gd")

## The feature of the pack that "tickhall pack" makes, which has the rules whole.
const SERVER_FEATURE := "tickhall_server"


# Plugins run in the order of their names, and the one named GDScript would compile the rules into the pack.
func _get_name() -> String:
	return "0 Tickhall rules"


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if SERVER_FEATURE in features or path.get_extension() != "gd":
		return
	var script: Script = load(path)
	if script == null or not _Secrets.is_secret(script):
		return
	skip()
	add_file(path, _stub_of(script).to_utf8_buffer(), false)
	if _Secrets.is_broken(script):
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Tickhall",
				"%s does not parse, so its stub may lack its base. Mend it, and export again." % path)


func _begin_customize_scenes(_platform: EditorExportPlatform, features: PackedStringArray) -> bool:
	return SERVER_FEATURE not in features


func _begin_customize_resources(_platform: EditorExportPlatform, features: PackedStringArray) -> bool:
	return SERVER_FEATURE not in features


# Godot reuses the scenes of an earlier export while this is the same.
func _get_customization_configuration_hash() -> int:
	return _secret_scripts(EditorInterface.get_resource_filesystem().get_filesystem()).hash()


func _customize_scene(scene: Node, _path: String) -> Node:
	var secret := _Nodes.all(scene).filter(func(node: Node) -> bool: return _has_secrets(node))
	for node: Node in secret:
		_strip(node)
	return null if secret.is_empty() else scene


func _customize_resource(resource: Resource, path: String) -> Resource:
	# One with a file of its own is also offered where it is used, and is then the editor's own object.
	if not _has_secrets(resource) or path == "" and not resource.is_built_in():
		return null
	var stripped := resource.duplicate()
	_strip(stripped)
	return stripped


static func _has_secrets(object: Object) -> bool:
	var script: Script = object.get_script()
	return script != null and (_Secrets.is_secret(script) or _Secrets.public_base(script) != script)


# Godot saves the properties that an object's script has. So the object gets a script that was compiled
# with only the public ones, and whose source, which is what is saved, then names the stub.
static func _strip(object: Object) -> void:
	var script: Script = object.get_script()
	var public := _Secrets.public_base(script)
	var kept := {}
	for name in _Nodes.exported_names(object):
		kept[name] = object.get(name)
	var stand_in := GDScript.new()
	stand_in.source_code = _extending(public, object.get_class())
	stand_in.reload()
	object.set_script(stand_in)
	for name: String in kept:
		object.set(name, kept[name])
	stand_in.source_code = _stub_of(script) if script.is_built_in() else _extending(script, "")
	for connection in object.get_incoming_connections():
		var emitted: Signal = connection["signal"]
		var receiver: Callable = connection["callable"]
		if not object.has_method(receiver.get_method()):
			emitted.disconnect(receiver)


static func _stub_of(script: Script) -> String:
	var named := "" if script.get_global_name() == &"" else "class_name %s\n" % script.get_global_name()
	return named + _extending(_Secrets.base_of(script), "Node" if _Secrets.is_broken(script) else str(script.get_instance_base_type()))


static func _extending(base: Script, engine_class: String) -> String:
	# An inner class has no path to name it by.
	while base != null and base.is_built_in():
		base = base.get_base_script()
	return "extends %s\n" % (engine_class if base == null else JSON.stringify(base.resource_path))


static func _secret_scripts(folder: EditorFileSystemDirectory) -> Array[String]:
	var stubs: Array[String] = []
	for i in folder.get_file_count():
		var script: Script = load(folder.get_file_path(i)) if folder.get_file_type(i) == &"GDScript" else null
		if script != null and _Secrets.is_secret(script):
			stubs.append(script.resource_path + _stub_of(script))
	for i in folder.get_subdir_count():
		stubs.append_array(_secret_scripts(folder.get_subdir(i)))
	return stubs
