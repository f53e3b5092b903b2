## Words for why a socket did not open. WebSocketPeer fails in one way for every cause, so
## the evidence is what became of a plain HTTP request to the same place.

const _Browser := preload("../browser.gd")
const _GoRules := preload("../go_rules.gd")
const _Settings := preload("../settings.gd")
const _Url := preload("url.gd")


## Fails if the browser would block [param url]. Such a socket never opens and never fails.
static func of_page(url: _Url) -> TickhallResult:
	# Browsers count the player's own machine as secure.
	if not _page().is_secure or url.is_secure or url.is_local():
		return TickhallResult.success()
	return TickhallResult.failure("bad_url", (
		"A browser does not let a page on https connect to %s. Give the server TLS, and " % url.text
		+ "set the project setting tickhall/url.template to a URL that begins with wss://."
	))


static func of(url: _Url, probe: HTTPClient, was_connected: bool) -> TickhallResult:
	if probe.get_status() == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
		return TickhallResult.failure("tls_failed", (
			"TLS failed with %s. Its certificate is expired, for another name or not trusted " % url.text
			+ "(set trusted_certificate for one of your own), or it has no TLS (use ws://)."
		))
	if probe.get_response_code() != 0:
		return _refused(url, probe.get_response_code())
	# A browser reports a connection before it has touched the network.
	if was_connected and not _Browser.is_in_use():
		return TickhallResult.failure("unreachable", (
			"%s took the connection and hung up. If it has TLS, begin the URL " % url.text
			+ "with wss://. Otherwise check the port, or try again shortly."
		))
	return TickhallResult.failure("unreachable", "No server answers at %s. %s" % [url.text, _fix(url, probe.get_status())])


static func _refused(url: _Url, status: int) -> TickhallResult:
	if status == HTTPClient.RESPONSE_BAD_REQUEST and not url.is_secure:
		# This is how Go, Caddy and nginx answer plain HTTP on a port that has TLS.
		return TickhallResult.failure("tls_failed", (
			"%s seems to expect TLS. Begin the URL with wss://." % url.text
		))
	if status >= HTTPClient.RESPONSE_INTERNAL_SERVER_ERROR:
		return TickhallResult.failure("unreachable", (
			"%s answered with HTTP %d: the server behind it is down. Try again shortly." % [url.text, status]
		))
	return TickhallResult.failure("not_tickhall", (
		"%s answered with HTTP %d and opened no WebSocket. " % [url.text, status]
		+ "Check the port and the path, and that a proxy passes the Upgrade header on."
	))


static func _fix(url: _Url, status: HTTPClient.Status) -> String:
	if status == HTTPClient.STATUS_CANT_RESOLVE:
		return 'The name "%s" was not found. Check its spelling and the network.' % url.host
	if not url.is_local():
		var fix: String = "Check that the server runs, and its address and port."
		if _Browser.is_in_use():
			fix += " The browser must trust its certificate." if url.is_secure else " If it has TLS, begin the URL with wss://."
			fix += " The browser's console names the cause."
		return fix
	# An exported game holds its project file in binary only. The editor's Run in Browser serves one from this machine.
	var is_published: bool = not _page().is_local() if _Browser.is_in_use() else not FileAccess.file_exists("res://project.godot")
	if is_published:
		return (
			"This export still points at the player's own machine. Set the project "
			+ "setting tickhall/url.template to your server's public address, and export again."
		)
	if not url.has_port:
		return 'The URL has no port. Set the project setting tickhall/url to "%s".' % _Settings.URL["default"]
	return 'Press Start Server in the editor\'s Tickhall panel, or run "%s" in the project\'s folder.' % _serve_command(url)


static func _page() -> _Url:
	return _Url.new("ws" + _Browser.origin.trim_prefix("http"))


static func _serve_command(url: _Url) -> String:
	var has_rules: bool = _GoRules.exist()
	var command: String = _GoRules.PROGRAM + " serve --data ../tickhall-data" if has_rules else "tickhall serve"
	if url.port != _Url.DEFAULT_PORT:
		command += " --listen 127.0.0.1:%d" % url.port
	var levels: String = str(_Settings.read(_Settings.LEVELS_FOLDER))
	if has_rules or levels != _Settings.LEVELS_FOLDER["default"]:
		command += " --levels " + levels.replace("res://", "../" if has_rules else "")
	return command
