package stack

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// GodotsOn returns the processes that run a room of the project, whoever their parent is.
func GodotsOn(project string) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline") // The pattern is sound.
	for _, file := range files {
		arguments, _ := os.ReadFile(file) // The process may have ended.
		if strings.Contains(string(arguments), "--path\x00"+project+"\x00") {
			pid, _ := strconv.Atoi(strings.Split(file, "/")[2])
			pids = append(pids, pid)
		}
	}
	return pids
}
