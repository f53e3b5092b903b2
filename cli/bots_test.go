package cli

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTheBotsSummaryWarnsOfAStallThatTheGapsHide(t *testing.T) {
	for delivered, warns := range map[float64]bool{0.386: true, 0.989: true, 0.99: false, 1: false} {
		var printed strings.Builder
		testkit.Must(t, botsSummary{Joined: 20, Figures: bots.Figures{Snapshots: 900, Delivered: delivered, GapP99MS: 54}}.print(&printed))
		if strings.Contains(printed.String(), "fell behind") != warns {
			t.Errorf("with %v delivered:\n%s", delivered, &printed)
		}
	}
}
