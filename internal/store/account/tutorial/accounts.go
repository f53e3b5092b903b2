// Package tutorial reads the account file of the Game Development Center's
// dedicated-server tutorial, in the variants that its followers made:
//
//	{"ada": {"Password": "baede756...", "Salt": "5994471a..."}}
package tutorial

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/store/account/password"
)

// maxNameLength is the longest name that a login accepts.
const maxNameLength = 256

// Account is one entry of the file.
type Account struct {
	Name string
	// Place is where the entry starts.
	Place
	// Password is plain text unless Hashed.
	Password, Salt string
	Hashed         bool
	// Extra is a JSON object of the other keys, or empty.
	Extra string
}

// Read visits every account, in the file's order, or stops with an error that names the place and
// the cause. It remembers no names, so it is for the caller to refuse a Duplicate.
func Read(file io.Reader, visit func(Account) error) error {
	return eachEntry(file, func(doc document) error {
		return doc.eachMember(value{raw: doc.content}, func(entry member) error {
			account, err := doc.account(entry)
			if err != nil {
				return err
			}
			return visit(account)
		})
	})
}

func (d document) account(entry member) (Account, error) {
	account := Account{Name: entry.key, Place: d.place(entry.keyOffset)}
	secret, salt, extra, err := d.fields(entry)
	if err != nil {
		return account, err
	}
	if secret == nil {
		return account, d.errorAt(entry.keyOffset, `%.60q has no "Password". If this is a file of saves, import the authentication `+
			`server's file instead (often PlayerIDs.json); otherwise give the entry a password or remove it`, entry.key)
	}
	if entry.key == "" || strings.ContainsRune(entry.key, 0) || utf8.RuneCountInString(entry.key) > maxNameLength {
		return account, d.errorAt(entry.keyOffset, "nobody could log in as %.60q: a name has 1 to %d characters and no NUL; rename or remove the entry",
			entry.key, maxNameLength)
	}
	if account.Password, err = d.text(*secret); err != nil {
		return account, err
	}
	if salt != nil {
		if account.Salt, err = d.text(*salt); err != nil {
			return account, err
		}
	}
	account.Hashed, account.Extra = password.IsDigest(account.Password), extra
	if account.Salt != "" && !account.Hashed {
		return account, d.errorAt(secret.offset, "%q has a salt, but its password is not a SHA-256 of 64 hex digits; "+
			"restore the entry from a backup, or remove the salt if the password is plain text", entry.key)
	}
	if account.Password == "" || utf8.RuneCountInString(account.Password) > password.MaxLength {
		return account, d.errorAt(secret.offset, "the password of %q is empty or over %d characters; give it another, or remove the entry",
			entry.key, password.MaxLength)
	}
	return account, nil
}

// fields splits an entry into its password and salt, each nil if missing, and the rest.
func (d document) fields(entry member) (secret, salt *member, extra string, err error) {
	if !entry.isObject() {
		return nil, nil, "", nil
	}
	others := map[string]json.RawMessage{}
	err = d.eachMember(entry.value, func(field member) error {
		var slot **member
		switch strings.ToLower(strings.TrimSpace(field.key)) {
		case "password":
			slot = &secret
		case "salt":
			slot = &salt
		default:
			others[field.key] = field.raw
			return d.checkKeys(field.value)
		}
		if *slot != nil {
			return d.errorAt(field.keyOffset, "%q has both %q and %q, a duplicate key; remove the wrong one", entry.key, (*slot).key, field.key)
		}
		*slot = &field
		return nil
	})
	if err != nil || len(others) == 0 {
		return secret, salt, "", err
	}
	encoded, err := json.Marshal(others)
	return secret, salt, string(encoded), err
}

// text reads a string. A number stands for its digits, and null for no text.
func (d document) text(field member) (string, error) {
	var text string
	if json.Unmarshal(field.raw, &text) == nil {
		return text, nil
	}
	if len(bytes.Trim(field.raw, "-0123456789")) == 0 {
		return string(field.raw), nil
	}
	return "", d.errorAt(field.offset, "%q must be text; put its value in quotes", field.key)
}
