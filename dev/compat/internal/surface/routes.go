package surface

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

// Routes lists each listener's paths, the gateway's operations and pushes with their fields, and the metrics with their labels.
func (s *Source) Routes() listing.Listing {
	var lines facts
	for path, listener := range map[string]string{"gateway": "gateway", "authserver": "authserver", "gameserver/daemon": "gameserver", "cli": "admin"} {
		pkg, before := s.pkg(path), len(lines)
		for callee, call := range callsIn(pkg, filesOf(pkg)...) {
			if !strings.HasPrefix(callee.FullName(), "(*net/http.ServeMux).Handle") {
				continue
			}
			// A trunk is between two services, so it is not public.
			if pattern, ok := textOf(pkg, call.Args[0]); ok && pattern != "/" && pattern != "GET /trunk" {
				lines.add("route of the %s listener: %s", listener, pattern)
			}
		}
		if len(lines) == before {
			panic("dev/compat/internal/surface finds no routes in " + path + "; point it at their new place")
		}
	}
	jsonInput.describe(&lines, "gateway socket request", s.object("gateway", "request").Type())
	jsonOutput.describe(&lines, "gateway socket reply", s.object("gateway", "reply").Type())
	s.listOperations(&lines)
	s.listPushes(&lines)
	s.listMetrics(&lines)
	return listing.Of(lines...)
}

// listOperations follows each entry of the gateway's table to the service.Call that it makes.
func (s *Source) listOperations(lines *facts) {
	pkg, table := s.pkg("gateway"), s.object("gateway", "operations")
	for spec := range within[*ast.ValueSpec](filesOf(pkg)...) {
		if pkg.TypesInfo.Defs[spec.Names[0]] != table {
			continue
		}
		for _, element := range spec.Values[0].(*ast.CompositeLit).Elts {
			entry := element.(*ast.KeyValueExpr)
			name, _ := textOf(pkg, entry.Key)
			if name == "listen" { // The gateway answers it itself.
				jsonInput.describe(lines, "operation listen: args", s.object(servicePath, "ListenArgs").Type())
				continue
			}
			call := s.callMadeBy(code{pkg, entry.Value})
			arguments := call.At(0)
			if isNamed(arguments, "service", "AccountCall") {
				arguments = arguments.(*types.Named).TypeArgs().At(0)
			}
			var own facts
			jsonInput.describe(&own, "operation "+name+": args", arguments)
			for _, line := range own {
				// The gateway fills it in from the request's own token.
				if !strings.Contains(line, "args .token ") {
					*lines = append(*lines, line)
				}
			}
			jsonOutput.describe(lines, "operation "+name+": result", call.At(1))
		}
	}
}

const servicePath = "internal/protocol/service"

// pushBodies names the type of each push's body, by the constant of its kind. The other kinds have none.
var pushBodies = map[string]string{"PushStart": "ListenStart", "PushPresence": "Friend", "PushPartyRoom": "HeldRoom", "PushChat": "ChatLine"}

// listPushes lists each text constant whose name starts with Push.
func (s *Source) listPushes(lines *facts) {
	scope := s.pkg(servicePath).Types.Scope()
	for _, name := range scope.Names() {
		kind, ok := scope.Lookup(name).(*types.Const)
		if !ok || !strings.HasPrefix(name, "Push") || kind.Val().Kind() != constant.String {
			continue
		}
		push := "push " + constant.StringVal(kind.Val())
		lines.add("%s", push)
		if body := pushBodies[name]; body != "" {
			jsonOutput.describe(lines, push+": body", s.object(servicePath, body).Type())
		}
	}
}

func (s *Source) callMadeBy(entry code) *types.TypeList {
	for _, body := range s.reachedFrom(entry) {
		for selector := range within[*ast.SelectorExpr](body.node) {
			if variable, ok := body.TypesInfo.Uses[selector.Sel].(*types.Var); ok && isNamed(variable.Type(), "service", "Call") {
				return variable.Type().(*types.Named).TypeArgs()
			}
		}
	}
	panic("dev/compat/internal/surface finds no service.Call behind the operation " + types.ExprString(entry.node.(ast.Expr)))
}

func (s *Source) listMetrics(lines *facts) {
	for _, pkg := range s.all {
		for text := range within[*ast.BasicLit](filesOf(pkg)...) {
			if name, _ := textOf(pkg, text); strings.HasPrefix(name, "tickhall_") && pkg.Imports["github.com/prometheus/client_golang/prometheus"] != nil {
				lines.add("metric %s", name)
			}
		}
		for callee, call := range callsIn(pkg, filesOf(pkg)...) {
			if labelled.MatchString(callee.FullName()) {
				lines.add("metric %s has exactly the labels %s", literalsIn(call.Args[0])[0], literalsIn(call.Args[1]))
			}
		}
	}
}

var labelled = regexp.MustCompile(`prometheus.*\.New\w+Vec$`)

func literalsIn(node ast.Node) (texts []string) {
	for literal := range within[*ast.BasicLit](node) {
		texts = append(texts, strings.Trim(literal.Value, `"`))
	}
	return texts
}
