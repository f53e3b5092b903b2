package cli

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// secretFromFile lets a flag that is tagged secret:"" come from the file that
// its variable with the suffix _FILE names, as container platforms mount them.
func secretFromFile(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if !flag.Tag.Has("secret") || len(flag.Envs) == 0 {
		return nil, nil
	}
	name := flag.Envs[0]
	path := variable(name + "_FILE")
	if path == "" {
		return nil, nil
	}
	if variable(name) != "" {
		return nil, fmt.Errorf("both %s and %[1]s_FILE are set; keep one", name)
	}
	secret, err := readSecret(path)
	if err != nil {
		return nil, fmt.Errorf("%s_FILE: %w", name, err)
	}
	return secret, nil
}

// readSecret returns a file's text without a byte order mark or outer space.
func readSecret(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return "", fmt.Errorf("%s is not text: %w", path, err)
	}
	secret := strings.TrimSpace(string(text))
	if secret == "" {
		return "", fmt.Errorf("%s is empty; write the secret into it", path)
	}
	if strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' || r == utf8.RuneError }) {
		return "", fmt.Errorf("%s is not one line of text; keep only the secret in it, and save it as UTF-8", path)
	}
	return secret, nil
}

// requireKey explains where a missing key comes from. No key has a default.
func requireKey(flag, key string) error {
	if key != "" {
		return nil
	}
	name := "TICKHALL_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
	return fmt.Errorf("--%s is not set; run `tickhall keys secrets` once, and set %s_FILE=secrets/%[1]s", flag, name)
}
