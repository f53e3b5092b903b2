package admin

import (
	"fmt"
	"time"
)

const minuteLayout = "2006-01-02 15:04"

// moment is a time, in UTC unless it states its offset.
type moment time.Time

func (m *moment) UnmarshalText(text []byte) error {
	for _, layout := range []string{time.RFC3339, time.DateTime, minuteLayout, time.DateOnly} {
		if parsed, err := time.Parse(layout, string(text)); err == nil {
			*m = moment(parsed)
			return nil
		}
	}
	return fmt.Errorf("%q is not a date; write it like 2030-01-31 or 2030-01-31T18:00:00+01:00", text)
}
