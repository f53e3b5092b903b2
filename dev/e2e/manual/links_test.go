package manual_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// anchors names a page's headings as GitHub does.
func anchors(page manual.Page) map[string]bool {
	all := map[string]bool{}
	for _, heading := range page.Headings {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
		unique := name
		for n := 1; all[unique]; n++ {
			unique = fmt.Sprint(name, "-", n)
		}
		all[unique] = true
	}
	return all
}

func TestLinksAnchorsAndImagesResolve(t *testing.T) {
	pages := manual.All(t)
	anchorsOf := map[string]map[string]bool{}
	for _, page := range pages {
		anchorsOf[page.Path] = anchors(page)
	}
	for _, page := range pages {
		for _, link := range page.Links {
			target, err := url.Parse(link.Text)
			if err != nil {
				t.Errorf("%s: %v", link.Place, err)
			}
			if err != nil || target.IsAbs() {
				continue
			}
			file := page.Path
			if target.Path != "" {
				file = path.Join(path.Dir(page.Path), target.Path)
			}
			if _, err := fs.Stat(os.DirFS(testkit.Root()), file); err != nil {
				t.Errorf("%s: there is no file %s", link.Place, file)
			} else if target.Fragment != "" && !anchorsOf[file][target.Fragment] {
				t.Errorf("%s: %s has no heading #%s", link.Place, file, target.Fragment)
			}
		}
	}
}
