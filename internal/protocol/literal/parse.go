package literal

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

var (
	quoted = regexp.MustCompile(`^"([^"\\]|\\.)*"`)
	number = regexp.MustCompile(`^-?\d+(\.\d*)?([eE][-+]?\d+)?`)
	word   = regexp.MustCompile(`^[\pL_][\pL\pN_]*`)

	constants = map[string]any{"null": nil, "true": true, "false": false, "INF": math.Inf(1), "NAN": math.NaN()}
	// sizes are the counts of numbers that the constructors take.
	sizes = map[string]int{"Vector2": 2, "Vector2i": 2, "Vector3": 3, "Vector3i": 3, "Color": 4}
)

// Parse reads what Format writes, which includes JSON. A Dictionary becomes a variant.Dictionary, in its own order.
func Parse(text string) (any, error) {
	p := parser{rest: text}
	value := p.value(0)
	return value, p.end()
}

// ParsePath reads the way to a value inside others, such as quests.wolves or bag[2]["a b"], for variant.Replace.
func ParsePath(text string) (path []any, err error) {
	p := parser{rest: text}
	for p.err == nil && (path == nil || p.trimmed() != "") {
		switch {
		case !p.take("["):
			if path != nil {
				p.need(".")
			}
			path = append(path, p.match(word, `a name, or a key in brackets such as ["a b"] or [2]`))
			continue
		case strings.HasPrefix(p.trimmed(), `"`):
			path = append(path, p.text())
		default:
			path = append(path, p.number())
		}
		p.need("]")
	}
	return path, p.end()
}

// parser reads nothing after its first fault, so callers check once, at the end.
type parser struct {
	rest string
	err  error
}

func (p *parser) trimmed() string {
	p.rest = strings.TrimLeft(p.rest, " \t\r\n")
	return p.rest
}

func (p *parser) expected(what string) {
	switch {
	case p.err != nil:
	case p.trimmed() == "":
		p.err = fmt.Errorf("expected %s, but the text ends", what)
	default:
		p.err = fmt.Errorf("expected %s, but found %.24q", what, p.rest)
	}
	p.rest = ""
}

func (p *parser) end() error {
	if p.trimmed() != "" {
		p.expected("no more")
	}
	return p.err
}

func (p *parser) take(token string) (taken bool) {
	p.rest, taken = strings.CutPrefix(p.trimmed(), token)
	return taken
}

func (p *parser) need(token string) {
	if !p.take(token) {
		p.expected(token)
	}
}

func (p *parser) match(pattern *regexp.Regexp, what string) string {
	token := pattern.FindString(p.trimmed())
	if p.rest = p.rest[len(token):]; token == "" {
		p.expected(what)
	}
	return token
}

// items reads up to closing, and allows a comma after the last item.
func (p *parser) items(closing string, item func()) {
	for p.err == nil && !p.take(closing) {
		if item(); !p.take(",") {
			p.need(closing)
			return
		}
	}
}

func (p *parser) value(depth int) any {
	switch {
	case depth > variant.MaxDepth:
		p.expected(fmt.Sprintf("at most %d levels of nesting", variant.MaxDepth))
	case p.take("["):
		array := []any{}
		p.items("]", func() { array = append(array, p.value(depth+1)) })
		return array
	case p.take("{"):
		pairs := variant.Dictionary{}
		p.items("}", func() {
			key := p.value(depth + 1)
			p.need(":")
			pairs = append(pairs, variant.Pair{Key: key, Value: p.value(depth + 1)})
		})
		return pairs
	case p.take("&"):
		return variant.StringName(p.text())
	case p.take("-INF"):
		return math.Inf(-1)
	case p.take("bytes_to_var("):
		raw := variant.Raw(p.bytes(p.text()))
		p.need(")")
		return raw
	case strings.HasPrefix(p.rest, `"`):
		text := p.text()
		if strings.HasPrefix(p.rest, ".") {
			return p.bytes(text)
		}
		return text
	case number.MatchString(p.rest):
		return p.number()
	default:
		return p.named()
	}
	return nil
}

func (p *parser) text() (text string) {
	token := p.match(quoted, "text in double quotes")
	text, err := strconv.Unquote(token)
	if err != nil && json.Unmarshal([]byte(token), &text) != nil {
		p.rest = token
		p.expected(`text on one line, with known escapes such as \n`)
	}
	return text
}

func (p *parser) bytes(digits string) []byte {
	p.need(".hex_decode()")
	decoded, err := hex.DecodeString(digits)
	if err != nil {
		p.rest = digits
		p.expected("pairs of hexadecimal digits")
	}
	return decoded
}

func (p *parser) number() (value any) {
	token := p.match(number, "a number")
	var err error
	if strings.ContainsAny(token, ".eE") {
		value, err = strconv.ParseFloat(token, 64)
	} else {
		value, err = strconv.ParseInt(token, 10, 64)
	}
	if err != nil {
		p.rest = token
		p.expected("a number that fits in 64 bits")
	}
	return value
}

func (p *parser) named() any {
	name := word.FindString(p.rest)
	constant, isConstant := constants[name]
	if !isConstant && sizes[name] == 0 {
		p.expected(`a value such as 5, true, "text in double quotes", [1, 2], {"a": 1} or Vector2(1, 2)`)
		return nil
	}
	if p.need(name); isConstant {
		return constant
	}
	var n [4]float64
	p.need("(")
	for i := range sizes[name] {
		if i > 0 {
			p.need(",")
		}
		switch part := p.number().(type) {
		case int64:
			n[i] = float64(part)
		case float64:
			n[i] = part
		}
	}
	p.need(")")
	return map[string]any{
		"Vector2": variant.Vector2{X: n[0], Y: n[1]}, "Vector2i": variant.Vector2i{X: n[0], Y: n[1]},
		"Vector3": variant.Vector3{X: n[0], Y: n[1], Z: n[2]}, "Vector3i": variant.Vector3i{X: n[0], Y: n[1], Z: n[2]},
		"Color": variant.Color{R: n[0], G: n[1], B: n[2], A: n[3]},
	}[name]
}
