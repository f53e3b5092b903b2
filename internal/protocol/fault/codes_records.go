package fault

import "net/http"

// Codes of records and deliveries.
var (
	// BadKey: the key of a record or a counter is empty, too long, starts with @ or has a control character.
	BadKey = Kind{"bad_key", http.StatusBadRequest}
	// RecordBusy: another room held the record for as long as an update waits. Nothing was changed. Try again.
	RecordBusy = Kind{"record_busy", http.StatusServiceUnavailable}
	// RecordTooLarge: the update would take the record over its size limit, so it was not made. Spread the data over more records.
	RecordTooLarge = Kind{"record_too_large", http.StatusRequestEntityTooLarge}
	// RecordNotFound: no record has that key, or the rules have not made it public.
	RecordNotFound = Kind{"record_not_found", http.StatusNotFound}
	// PlayerLeft: Go rules changed a record or sent a delivery for a player who is not in the room, so that was not done.
	PlayerLeft = Kind{"player_left", http.StatusConflict}
	// DeliveryTooLarge: the value of a delivery is over its size limit, so it was not sent.
	DeliveryTooLarge = Kind{"delivery_too_large", http.StatusRequestEntityTooLarge}
	// DeliveriesFull: too many deliveries wait for that character, or they have blocked the sender, so this one went back to its sender.
	DeliveriesFull = Kind{"deliveries_full", http.StatusConflict}
)
