package caller

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Origins are the web pages that may call. None means all.
type Origins []string

// ParseOrigins reads origins such as https://example.com and https://*.example.com.
func ParseOrigins(texts []string) (Origins, error) {
	var origins Origins
	for _, text := range texts {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(text), "/"))
		if origin == "*" {
			return nil, nil
		}
		parsed, err := url.Parse(origin)
		if err != nil || parsed.Host == "" || origin != parsed.Scheme+"://"+parsed.Host ||
			strings.Contains(strings.TrimPrefix(parsed.Host, "*."), "*") {
			return nil, fmt.Errorf("the allowed origin %q is not a scheme and a host; write it as in https://example.com or https://*.example.com", text)
		}
		// Browsers leave a scheme's own port out.
		switch parsed.Scheme {
		case "https":
			origin = strings.TrimSuffix(origin, ":443")
		case "http":
			origin = strings.TrimSuffix(origin, ":80")
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

// Allow judges an Origin header. Only browsers send one, so an empty one passes.
func (o Origins) Allow(origin string) bool {
	origin = strings.ToLower(origin)
	return origin == "" || len(o) == 0 || slices.ContainsFunc(o, func(allowed string) bool {
		if scheme, domain, wild := strings.Cut(allowed, "*"); wild {
			return strings.HasPrefix(origin, scheme) && strings.HasSuffix(origin, domain)
		}
		return origin == allowed
	})
}
