class_name TickhallPublicRecords
extends RefCounted
## Reads the records that the game's rules have made public. Get it from [member TickhallClient.records].
##
## [codeblock]
## var result := await Tickhall.records.read("guilds/7")
## if result.ok:
##     print(result.value.gold)
## [/codeblock]
## It needs a login, but no room. Only rules can change a record: see [TickhallRecords].

var _account: TickhallAccount


func _init(account: TickhallAccount) -> void:
	_account = account


## The result's value is the record's Dictionary. If there is no such record, or it is not
## public, the code is [code]"record_not_found"[/code].
func read(key: String) -> TickhallResult:
	var result: TickhallResult = await _request("record", {"key": key})
	return TickhallResult.success(_decoded(result.value).value) if result.ok else result


## Like [method TickhallRecords.list], but it leaves out the records that are not public.
func list(prefix: String, after: String = "", limit: int = 100) -> TickhallResult:
	var result: TickhallResult = await _request("records", {"prefix": prefix, "after": after, "limit": limit})
	if not result.ok:
		return result
	var page: Dictionary = result.value
	var records: Array = page.records
	return TickhallResult.success({"records": records.map(_decoded), "next": page.get("next", "")})


func _request(operation: String, arguments: Dictionary) -> TickhallResult:
	await _account._wait_for_login()
	return await _account._request(operation, arguments)


static func _decoded(record: Variant) -> Dictionary:
	var version: int = record.version
	return {"key": record.key, "value": bytes_to_var(Marshalls.base64_to_raw(str(record.value))), "version": version, "is_public": true}
