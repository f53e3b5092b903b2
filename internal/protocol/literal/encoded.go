package literal

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// FormatEncoded is [Format] for the bytes of var_to_bytes.
func FormatEncoded(data []byte) string {
	var value any
	if err := variant.Unmarshal(data, &value); err != nil {
		return fmt.Sprintf("This is no Variant: %v", err)
	}
	return Format(value)
}
