package command

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Span is a positive duration that may also be written in days, as in 7d.
type Span time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Span) UnmarshalText(text []byte) error {
	span, err := time.ParseDuration(string(text))
	if digits, inDays := strings.CutSuffix(string(text), "d"); inDays {
		if days, wrong := strconv.ParseInt(digits, 10, 64); wrong == nil && days > 0 && days < math.MaxInt64/int64(day) {
			span, err = time.Duration(days)*day, nil
		}
	}
	if err != nil || span <= 0 {
		return fmt.Errorf("%q is not a length of time; write it like 30m, 12h or 7d", text)
	}
	*s = Span(span)
	return nil
}

// String uses the largest unit of which the span is a whole number.
func (s Span) String() string {
	span := time.Duration(s)
	switch {
	case span%day == 0:
		return fmt.Sprintf("%dd", span/day)
	case span%time.Hour == 0:
		return fmt.Sprintf("%dh", span/time.Hour)
	case span%time.Minute == 0:
		return fmt.Sprintf("%dm", span/time.Minute)
	}
	return span.String()
}
