package surface

import (
	"go/ast"
	"io/fs"
	"regexp"
	"strings"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

var (
	addonFailure = regexp.MustCompile(`\b_?fail(?:ure)?\(\s*"([a-z_]+)",`)
	// A comment, or a complaint to a developer, may show a code as an example.
	advice = regexp.MustCompile(`(?m)^\s*#.*|\.complain\(.*`)
)

// Errors lists every code: the servers' with their statuses, the stock rules', the notices', and those that the add-on makes itself.
func (s *Source) Errors(addon fs.FS) (listing.Listing, error) {
	var lines facts
	pkg := s.pkg("internal/protocol/fault")
	for literal := range within[*ast.CompositeLit](filesOf(pkg)...) {
		if isNamed(pkg.TypesInfo.TypeOf(literal), "fault", "Kind") {
			code, _ := textOf(pkg, literal.Elts[0])
			lines.add("%s", code)
			lines.add("%s has the status %s", code, pkg.TypesInfo.Types[literal.Elts[1]].Value)
		}
	}
	pkg = s.pkg("gameserver/rules")
	for callee, call := range callsIn(pkg, filesOf(pkg)...) {
		if callee == s.object("gameserver", "Fail") {
			for _, code := range textsOf(pkg, call.Args[0]) {
				lines.add("%s", code)
			}
		}
	}
	pkg = s.pkg("gameserver/daemon")
	for literal := range within[*ast.CompositeLit](filesOf(pkg)...) {
		if isNamed(pkg.TypesInfo.TypeOf(literal), "wire", "Notice") {
			for _, code := range textsOf(pkg, literal.Elts[0].(*ast.KeyValueExpr).Value) {
				lines.add("%s is a notice", code)
			}
		}
	}
	err := eachScript(addon, func(source string) {
		for _, match := range addonFailure.FindAllStringSubmatch(advice.ReplaceAllString(source, ""), -1) {
			lines.add("%s", match[1])
		}
	})
	return listing.Of(lines...), err
}

func eachScript(addon fs.FS, read func(source string)) error {
	return fs.WalkDir(addon, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".gd") {
			return err
		}
		source, err := fs.ReadFile(addon, path)
		read(string(source))
		return err
	})
}
