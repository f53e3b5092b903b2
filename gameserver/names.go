package gameserver

import (
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// IsName reports whether text can name a message, a property, an event or a
// kind: 1 to 64 bytes of UTF-8 that do not start with @. Check a name that
// came from a client before you use it, since a bad one panics.
func IsName(text string) bool {
	return text != "" && len(text) <= wire.MaxName && wire.CleanText(text) == text && !strings.HasPrefix(text, "@")
}

func mustBeName(text string) {
	if !IsName(text) {
		panic(fmt.Sprintf("gameserver: %q cannot be a name; use 1 to 64 bytes of UTF-8 that do not start with @", text))
	}
}
