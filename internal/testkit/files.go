package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// ReadFile returns the text of the file at the joined path.
func ReadFile(tb testing.TB, path ...string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	Must(tb, err)
	return string(content)
}

// WriteFile writes the file at the joined path, with any folders that it lacks, and returns that path.
func WriteFile(tb testing.TB, content string, path ...string) string {
	tb.Helper()
	full := filepath.Join(path...)
	Must(tb, os.MkdirAll(filepath.Dir(full), 0o755))
	Must(tb, os.WriteFile(full, []byte(content), 0o644))
	return full
}
