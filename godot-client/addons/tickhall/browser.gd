## The web page that a web export runs in.

## Its origin, as in "https://example.com". It is empty outside a browser.
static var origin: String = _read_origin()


static func is_in_use() -> bool:
	return not origin.is_empty()


static func _read_origin() -> String:
	if not OS.has_feature("web"):
		return ""
	# A template that was built without the bridge gives null, as does a page with no origin.
	var location: JavaScriptObject = JavaScriptBridge.get_interface("location")
	return "null" if location == null else str(location.get(&"origin"))
