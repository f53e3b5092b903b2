package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
)

func TestStaffReadRecordsAndSendADelivery(t *testing.T) {
	t.Parallel()
	s := open(t, stack.Serve, stack.Options{})
	ada := s.Register("ada")
	s.join(ada, theKeep).ask("found", "<b>wolves</b>")
	gift := map[string]any{"character": ada.Account.ID, "value": `{"gold": 100}`}
	for _, name := range []string{"records", "record", "counters", "deliveries", "deliver"} {
		s.want(http.StatusUnauthorized, name, ada.AccessToken, gift)
	}
	token := s.login()
	s.want(http.StatusBadRequest, "deliver", token, map[string]any{"character": ada.Account.ID, "value": "100"})
	s.want(http.StatusBadRequest, "record", token, map[string]any{"key": "\x00"})
	s.want(http.StatusOK, "deliver", token, gift)
	for _, c := range []struct {
		name, want string
		args       map[string]any
	}{
		{"records", `wolves`, map[string]any{"prefix": "guilds/"}},
		{"record", `9007199254740993`, map[string]any{"key": "guilds/<b>wolves</b>"}},
		{"counters", `{"key":"guilds_founded","value":"1"}`, nil},
		{"deliveries", `"count":1`, gift},
		{"audit", `ada: {\"gold\": 100}`, nil},
	} {
		if got := s.want(http.StatusOK, c.name, token, c.args); !strings.Contains(got, c.want) {
			t.Errorf("%s gave %s, which lacks %s", c.name, got, c.want)
		}
	}
}
