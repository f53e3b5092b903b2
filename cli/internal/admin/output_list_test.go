package admin

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestPagesMakeOneJSONArray(t *testing.T) {
	var out strings.Builder
	list := outputFlags{JSON: true}.list(&out)
	for _, page := range [][]int{{1, 2}, {3, 4}, {}} {
		testkit.Must(t, list.page(page, nil))
	}
	if testkit.Must(t, list.end()); out.String() != "[1,2,3,4]\n" {
		t.Errorf("got %q", &out)
	}
}
