@tool
extends RefCounted
## A server's URL, taken apart.

const _Settings := preload("../settings.gd")

const DEFAULT_PORT: int = 1910
const _PATTERN: String = r"^(wss?)://(\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::(\d{1,5}))?(/[^\s?#]*)?$"

var text: String
## Unless it is true, only [member text] is set.
var is_valid: bool = false
var is_secure: bool = false
var host: String
var has_port: bool = false
var port: int
var path: String


func _init(written: String) -> void:
	text = written.strip_edges()
	var parts: RegExMatch = RegEx.create_from_string(_PATTERN).search(text)
	is_valid = parts != null and parts.get_string(3).to_int() <= 65535
	if is_valid:
		is_secure = parts.get_string(1) == "wss"
		host = parts.get_string(2).trim_prefix("[").trim_suffix("]").to_lower()
		has_port = parts.get_string(3).to_int() != 0
		port = parts.get_string(3).to_int() if has_port else (443 if is_secure else 80)
		path = parts.get_string(4)


## Whether it names the machine that the game runs on.
func is_local() -> bool:
	return host in ["localhost", "::1", "0.0.0.0"] or (host.begins_with("127.") and host.is_valid_ip_address())


## What to tell of a URL that is not valid.
func failure() -> TickhallResult:
	return TickhallResult.failure("bad_url", (
		'"%s" is not a server URL. Set the project setting tickhall/url to one ' % text
		+ 'that begins with ws:// or wss://, as in "%s".' % _mended()
	))


func _mended() -> String:
	var scheme: String = text.get_slice("://", 0).to_lower() if text.contains("://") else ""
	var rest: String = text.get_slice("://", 1) if text.contains("://") else text
	var plain := new("ws://" + rest)
	if not plain.is_valid:
		return _Settings.URL["default"]
	# A bare name is a public server on TLS's own port. A bare address is a "tickhall serve".
	var is_public: bool = not (plain.has_port or plain.is_local() or plain.host.is_valid_ip_address())
	if scheme in ["https", "wss"] or (scheme.is_empty() and is_public):
		return "wss://" + rest
	if plain.has_port or is_public or not plain.path.trim_suffix("/").is_empty():
		return plain.text
	return "%s:%d" % [plain.text.trim_suffix("/"), DEFAULT_PORT]
