package gameserver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// IsName reports whether text can name a message, a property, an event or a
// kind: 1 to 64 bytes of UTF-8 that do not start with @. Check a name that
// came from a client before you use it, since a call with a bad one is logged and dropped.
// Only a handler's bad name panics.
func IsName(text string) bool {
	return text != "" && len(text) <= wire.MaxName && wire.CleanText(text) == text && !strings.HasPrefix(text, "@")
}

func checkName(text string) error {
	if !IsName(text) {
		return errors.New("that cannot be a name; use 1 to 64 bytes of UTF-8 that do not start with @")
	}
	return nil
}

func mustBeName(text string) {
	if !IsName(text) {
		panic(fmt.Sprintf("gameserver: %q cannot be a name; use 1 to 64 bytes of UTF-8 that do not start with @", text))
	}
}
