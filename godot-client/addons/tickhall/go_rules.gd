@tool
## The Go module that "tickhall new --go" puts into a project.

const FOLDER: String = "res://server"
## What stands for "tickhall" in the project's folder. The program then runs in [constant FOLDER].
const PROGRAM: String = "go -C server run ."


static func exist() -> bool:
	var module: String = FOLDER.path_join("go.mod")
	return FileAccess.file_exists(module) and "/tickhall" in FileAccess.get_file_as_string(module)
