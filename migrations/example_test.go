package migrations_test

import (
	"fmt"
	"io/fs"

	"github.com/tickhall/tickhall/migrations"
)

func Example() {
	names, err := fs.Glob(migrations.Files, "*.sql")
	fmt.Println(names[0], err)
	// Output: 00001_accounts.sql <nil>
}
