extends RefCounted
## Things that are compared in every turn, as columns of a table, in no order.
##
## With a thousand of them, most of the time goes in fetching objects from memory. So what a
## comparison needs is kept side by side, and an item itself is touched only if it has changed.

var items: Array[RefCounted] = []
## What is read: a node, or null. It may have been freed.
var nodes: Array = []
## What is compared.
var known: Array = []
## Whatever else a comparison needs.
var details: Array = []

var _rows: Dictionary[RefCounted, int] = {}


## [param item] must not be listed yet.
func add(item: RefCounted, node: Node, first: Variant, detail: Variant = null) -> void:
	_rows[item] = items.size()
	items.append(item)
	nodes.append(node)
	known.append(first)
	details.append(detail)


## The last row takes its place.
func erase(item: RefCounted) -> void:
	var row: int = _rows.get(item, -1)
	if row < 0:
		return
	_rows[items[-1]] = row
	_rows.erase(item)
	for column: Array in [items, nodes, known, details]:
		column[row] = column[-1]
		column.pop_back()
