package play_test

import (
	"net/http"
	"testing"

	"github.com/tickhall/tickhall/gameserver/daemon"
)

func TestAWebPageMayReadAGameServersReplies(t *testing.T) {
	c := newCluster(t)
	server := c.start(daemon.Config{})
	for _, path := range []string{"/", "/levels/unknown"} {
		response, err := http.Get(server.url + path)
		c.must(err)
		c.must(response.Body.Close())
		if allowed := response.Header.Get("Access-Control-Allow-Origin"); allowed != "*" {
			t.Errorf("%s allows the origins %q", path, allowed)
		}
	}
}
