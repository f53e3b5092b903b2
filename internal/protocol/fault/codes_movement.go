package fault

import "net/http"

// Codes of movement.
var (
	// UnsupportedStep: the add-on and the server move players by different rules. Upgrade the older one.
	UnsupportedStep = Kind{"unsupported_step", http.StatusUpgradeRequired}
)
