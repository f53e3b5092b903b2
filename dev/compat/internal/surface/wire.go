package surface

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

// Wire lists the versions, the numbers and the names that travel on a play socket.
// The layout of the bytes is held by the recorded frames.
func (s *Source) Wire() listing.Listing {
	var lines facts
	// A format with no OldestVersion has only its newest, so raising that alone is a break.
	for what, path := range map[string]string{"protocol": "internal/protocol/wire", "step": "internal/simulation/step", "level file": "internal/simulation/level"} {
		newest := s.object(path, "Version")
		oldest := cmp.Or(newest.Parent().Lookup("OldestVersion"), newest)
		lines.add("versions of the %s: from %s up to %s", what, oldest.(*types.Const).Val(), newest.(*types.Const).Val())
	}
	s.listConstants(&lines, "play", "internal/protocol/wire")
	s.listConstants(&lines, "movement", "internal/protocol/movewire")
	jsonOutput.describe(&lines, "play: details of WELCOME", s.object("internal/protocol/wire", "Welcome").Type())
	s.listProtocolNotes(&lines)
	s.listStockRules(&lines)
	return listing.Of(lines...)
}

// listConstants lists what is exported, and the kinds of item that are not.
func (s *Source) listConstants(lines *facts, part, path string) {
	scope := s.pkg(path).Types.Scope()
	for _, name := range scope.Names() {
		value, ok := scope.Lookup(name).(*types.Const)
		if ok && !strings.HasSuffix(name, "Version") && (value.Exported() || strings.HasPrefix(name, "kind")) {
			lines.add("%s: %s = %s", part, snakeCase(name), value.Val().ExactString())
		}
	}
}

var protocolName = regexp.MustCompile(`^@[a-z_]+$`)

func (s *Source) listProtocolNotes(lines *facts) {
	for _, path := range []string{"internal/protocol/wire", "gameserver/internal/relay"} {
		pkg := s.pkg(path)
		for literal := range within[*ast.BasicLit](filesOf(pkg)...) {
			if name, _ := textOf(pkg, literal); protocolName.MatchString(name) {
				lines.add("message %s", name)
			}
		}
	}
	variantOutput.describe(lines, "message @move", s.object("internal/protocol/wire", "Transfer").Type())
	variantOutput.describe(lines, "message @notice", s.object("internal/protocol/wire", "Notice").Type())
	variantOutput.describe(lines, "message @match", s.object("internal/protocol/wire", "Match").Type())
	const relay = "gameserver/internal/relay"
	variantOutput.describe(lines, "message @peers", s.object(relay, "roster").Type())
	variantOutput.describe(lines, "message @peer_joined", s.object(relay, "identity").Type())
	variantInput.describe(lines, "message @kick", s.object(relay, "kickOrder").Type())
	variantInput.describe(lines, "message @store", types.NewSlice(s.object(relay, "storedSave").Type()))
}

// carriers are the functions of gameserver that give a name to a value, by what that makes of it.
var carriers = map[string]string{
	"Handle": "request", "Listen": "request", "Send": "message", "SendTo": "message", "Broadcast": "message",
	"Set": "property", "SetPrivate": "private property", "Emit": "event", "EmitToOthers": "event", "EmitIf": "event",
	"Saved": "saved part", "Spawn": "kind",
}

func (s *Source) listStockRules(lines *facts) {
	for _, pkg := range s.all {
		if !strings.HasPrefix(pkg.PkgPath, s.pkg("gameserver/rules").PkgPath) {
			continue
		}
		for callee, call := range callsIn(pkg, filesOf(pkg)...) {
			if role := carriers[callee.Name()]; role != "" && callee.Pkg() == s.pkg("gameserver").Types {
				listCarried(lines, role, code{pkg, call})
			}
		}
	}
}

func listCarried(lines *facts, role string, at code) {
	arguments := at.node.(*ast.CallExpr).Args
	nameAt := slices.IndexFunc(arguments, func(argument ast.Expr) bool { return leafName(at.TypesInfo.TypeOf(argument)) == "string" })
	for _, name := range namesGiven(at.Package, arguments[nameAt]) {
		describeCarried(lines, role, "stock "+role+" "+name, at.Package, arguments[nameAt+1])
	}
}

// namesGiven returns a constant, or for a parameter the constants that callers pass.
// A name that the game chose, as it does a stat's, gives none.
func namesGiven(pkg *packages.Package, expression ast.Expr) (names []string) {
	if name, known := textOf(pkg, expression); known {
		return []string{name}
	}
	variable, _ := expression.(*ast.Ident)
	for callee, call := range callsIn(pkg, filesOf(pkg)...) {
		params := slices.Collect(callee.Origin().Signature().Params().Variables())
		if at := slices.IndexFunc(params, func(param *types.Var) bool { return param == pkg.TypesInfo.Uses[variable] }); at >= 0 {
			if name, known := textOf(pkg, call.Args[at]); known {
				names = append(names, name)
			}
		}
	}
	return names
}

func describeCarried(lines *facts, role, subject string, pkg *packages.Package, value ast.Expr) {
	switch role {
	case "kind":
		lines.add("%s", subject)
	case "request":
		handler := pkg.TypesInfo.TypeOf(value).(*types.Signature)
		variantInput.describe(lines, subject+":", handler.Params().At(1).Type())
		if handler.Results().Len() == 2 {
			variantOutput.describe(lines, subject+": reply", handler.Results().At(0).Type())
		}
	default:
		variantOutput.describeValue(lines, subject+":", pkg, value)
	}
}
