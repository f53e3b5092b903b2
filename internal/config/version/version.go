// Package version names this release of Tickhall.
package version

// Number is what `tickhall version` prints. The add-on reports the same.
const Number = "0.2.0"
