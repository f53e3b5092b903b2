package daemon

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
)

func TestEveryLimitHasADefaultThatGametestShares(t *testing.T) {
	var limits Limits
	if err := limits.complete(); err != nil {
		t.Fatal(err)
	}
	for declared, field := range reflect.ValueOf(limits).Fields() {
		if field.Int() <= 0 {
			t.Errorf("%s defaults to %v", declared.Name, field)
		}
	}
	if limits.forRoom() != seat.DefaultLimits() {
		t.Errorf("a server's rooms get %+v, but gametest's get %+v", limits.forRoom(), seat.DefaultLimits())
	}
}

func TestLimitsThatCannotWorkNameTheirFlag(t *testing.T) {
	for flag, limits := range map[string]Limits{
		"--grace": {Grace: -1}, "--max-server-message": {MaxServerMessage: 8 << 20},
		"--max-queue": {MaxQueue: 1 << 20}, "--max-nesting": {MaxNesting: 1000},
	} {
		if err := limits.complete(); err == nil || !strings.HasPrefix(err.Error(), flag+" ") {
			t.Errorf("%+v gave %v", limits, err)
		}
	}
}
