package admin

import (
	"strings"
	"testing"
)

func TestTheProgressBarIsRedrawnOncePerPercent(t *testing.T) {
	var screen strings.Builder
	advance := progressBar(&screen)
	for done := 1; done <= 1000; done++ {
		advance("writing", done, 1000)
	}
	frames := strings.Split(screen.String(), "\r")[1:]
	if len(frames) != 101 || frames[50] != "writing  [###############               ]  50% 500/1000" || !strings.HasSuffix(frames[100], "\n") {
		t.Errorf("got %q", frames)
	}
}
