extends RefCounted
## Finds the project's files.


## Returns the files under [param folder] whose names match [param pattern], in a fixed order.
## Like the editor, it leaves out hidden folders and those that hold a .gdignore.
static func find(folder: String, pattern: String) -> Array[String]:
	var found: Array[String] = []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	for file: String in DirAccess.get_files_at(folder):
		if file.match(pattern):
			found.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		found.append_array(find(folder.path_join(child), pattern))
	return found
