package literal_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTextComesBackThroughAVariant(t *testing.T) {
	for _, text := range []string{
		`null`, `true`, `9007199254740993`, `-9223372036854775808`, `5.0`, `-0.25`, `1e+30`, `INF`, `-INF`, `NAN`,
		`"Zoë \"\n\x1b"`, `&"idle"`, `"00ff".hex_decode()`, `[]`, `[1, [2.5, "a"]]`, `{}`, `{"a": {"b": null}}`, `{7: true, 2: false}`,
		`Vector2(500, 450.1)`, `Vector2i(-1, 2)`, `Vector3(1, 2, 0)`, `Vector3i(1, 2, 3)`, `Color(1, 0.5, 0, 1)`,
		`bytes_to_var("1e00000000000000".hex_decode())`,
	} {
		parsed, err := literal.Parse(text)
		testkit.Must(t, err)
		data, err := variant.Marshal(parsed)
		testkit.Must(t, err)
		var decoded any
		testkit.Must(t, variant.Unmarshal(data, &decoded))
		if got := literal.Format(decoded); got != text {
			t.Errorf("%s came back as %s", text, got)
		}
	}
}

func TestJSONAndLooseSpacingAreRead(t *testing.T) {
	got, err := literal.Parse(" [ \"\\ud83d\\ude00\\/\" ,\n1E2, ] ")
	if err != nil || !reflect.DeepEqual(got, []any{"😀/", 100.0}) {
		t.Errorf("got %#v and %v", got, err)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``: "the text ends", `sword`: "text in double quotes", `"open`: "text in double quotes", `[1 2]`: `expected ], but found "2]"`,
		`{"a" 1}`: "expected :", `1 2`: "no more", `9223372036854775808`: "64 bits", `Vector2(1)`: "expected ,",
		`"zz".hex_decode()`: "hexadecimal", `"\q"`: "known escapes", strings.Repeat("[", 100_000): "nesting",
	} {
		if _, err := literal.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gave %v, want %q", text, err, want)
		}
	}
}

func TestPaths(t *testing.T) {
	for text, want := range map[string][]any{
		`gold`: {"gold"}, `stats.größe`: {"stats", "größe"}, `["a.b"][2].c`: {"a.b", int64(2), "c"},
		``: nil, `a.`: nil, `a b`: nil, `a[b]`: nil, `a[1`: nil, `.a`: nil,
	} {
		got, err := literal.ParsePath(text)
		if (err != nil) != (want == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %#v and %v, want %#v", text, got, err, want)
		}
	}
}
