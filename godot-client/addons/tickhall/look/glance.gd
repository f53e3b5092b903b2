extends RefCounted
## Tells in one call whether any of many channels' properties has changed.
##
## Getting a property by its name costs several times as much as calling its getter. So the calls are
## written out as a script, which all scenes with the same parts share.

const _Channel := preload("channel.gd")

static var _readers: Dictionary[String, RefCounted] = {}

var _nodes: Array = []
var _reader: RefCounted
var _last: Array = []


func _init(channels: Array[_Channel]) -> void:
	var source := "static func read(nodes: Array) -> Array:\n"
	var values := PackedStringArray()
	for channel: _Channel in channels:
		if channel.node not in _nodes:
			source += "\tif not is_instance_valid(nodes[{0}]): return []\n\tvar n{0}: {1} = nodes[{0}]\n".format([_nodes.size(), channel.node.get_class()])
			_nodes.append(channel.node)
		values.append("n%d.%s" % [_nodes.find(channel.node), _call_for(channel)])
	source += "\treturn [nodes.size(), %s]\n" % ", ".join(values)
	if not _readers.has(source):
		var script := GDScript.new()
		script.source_code = source
		script.reload()
		_readers[source] = script
	_reader = _readers[source]


## Compares with the last [method renew]. It is true before the first, and once one of the nodes has been freed.
func has_changed() -> bool:
	return _reader.call(&"read", _nodes) != _last or _last.is_empty()


## Returns what [method has_changed] would, and remembers how things are now.
func renew() -> bool:
	var before := _last
	_last = _reader.call(&"read", _nodes)
	return _last != before or _last.is_empty()


static func _call_for(channel: _Channel) -> String:
	var engine_class := channel.node.get_class()
	var getter := ClassDB.class_get_property_getter(engine_class, channel.property)
	if getter.is_empty() or ClassDB.class_get_method_argument_count(engine_class, getter) > 0:
		return 'get(&"%s")' % channel.property.c_escape()
	return getter + "()"
