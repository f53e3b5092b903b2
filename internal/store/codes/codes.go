// Package codes makes and reads the short codes that players pass to each other, for rooms and parties.
package codes

import (
	"crypto/rand"
	"strings"
)

// letters has none of 0, O, 1 and I, which look alike.
const letters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

// New returns a random code.
func New(length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // It never fails.
	for i, random := range code {
		code[i] = letters[int(random)%len(letters)]
	}
	return string(code)
}

// Normal reads a code as people type it: in any case, with spaces or dashes.
func Normal(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
}

// Valid reports whether a code holds only the letters that New uses.
func Valid(code string) bool { return strings.Trim(code, letters) == "" }
