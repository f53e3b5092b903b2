class_name TickhallChannel
extends RefCounted
## A chat channel that reaches across rooms, from [method TickhallClient.channel].
##
## [codeblock]
## var trade := Tickhall.channel("trade")
## trade.received.connect(func(line: Dictionary) -> void: print(line.from, ": ", line.text))
## await trade.join()
## await trade.send("Selling a sword")
## [/codeblock]
## The channels [code]"party"[/code], [code]"guild"[/code] and [code]"whisper"[/code] need no joining.
## A line is a dictionary with [code]text[/code], [code]from[/code], the sender's [code]character[/code],
## [code]channel[/code], [code]to[/code] (empty but in a whisper), [code]sent_at[/code] (in Unix seconds) and [code]id[/code].
## Its text is whatever a player typed, so never show it as BBCode. Every method is awaited and returns a [TickhallResult].

## A line has come. The player's own lines come too.
signal received(line: Dictionary)

const _Pushes := preload("pushes.gd")

## The channel's name, in lower case. Read only.
var name: String

var _pushes: _Pushes


func _init(pushes: _Pushes, channel_name: String) -> void:
	_pushes = pushes
	name = channel_name
	pushes.pushed.connect(_on_pushed)


## Enters a named channel. Anyone who knows the name can. The character stays in it until [method leave], also between logins.
func join() -> TickhallResult:
	return await _request("join_channel", {"channel": name})


## Leaves a named channel.
func leave() -> TickhallResult:
	return await _request("leave_channel", {"channel": name})


## Sends a line, which is the result's value. In the channel [code]"whisper"[/code], [param to] names who it is for.
func send(text: String, to: String = "") -> TickhallResult:
	var nonce: String = Crypto.new().generate_random_bytes(16).hex_encode()
	var result: TickhallResult = await _request("send_chat", {"channel": name, "text": text, "to": to, "nonce": nonce})
	if not result.ok:
		return result._or_warning()
	var line: Dictionary = result.value
	return TickhallResult.success(_line_of(line))


## The result's value lists the channel's last 50 lines, oldest first.
func history() -> TickhallResult:
	var result: TickhallResult = await _request("chat_history", {"channel": name})
	if not result.ok:
		return result._or_warning()
	var reply: Dictionary = result.value
	var lines: Array[Dictionary] = []
	for line: Dictionary in reply.get("lines", []):
		lines.append(_line_of(line))
	return TickhallResult.success(lines)


## Shows a line to the game's staff. Its sender is not told.
func report(line: Dictionary, reason: String = "") -> TickhallResult:
	return await _request("report_chat", {"line": line.get("id"), "reason": reason})


func _request(operation: String, arguments: Dictionary) -> TickhallResult:
	return (await _pushes.request(operation, arguments))._or_warning()


func _on_pushed(kind: String, body: Dictionary) -> void:
	# The channel with no name stands for all of the player's.
	if kind == "chat.line" and (name.is_empty() or body.get("channel") == name):
		received.emit(_line_of(body))


static func _line_of(sent: Dictionary) -> Dictionary:
	return sent.merged({
		"to": sent.get("to", ""),
		"character": type_convert(sent.get("character"), TYPE_INT),
		"sent_at": type_convert(sent.get("sent_at"), TYPE_INT),
	}, true)
