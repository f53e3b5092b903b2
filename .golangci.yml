version: "2"

run:
  build-tags: [compose, long]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - sloglint
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        # Each rule lists all of this module that a folder may import. A name that ends in $ is that package alone.
        gateway:
          files: ["${base-path}/gateway/**", "!$test"]
          list-mode: lax
          allow: [&internal github.com/tickhall/tickhall/internal/, github.com/tickhall/tickhall/gateway/]
          deny:
            - &module {pkg: github.com/tickhall/tickhall, desc: ARCHITECTURE.md says what each folder may import}
        authserver:
          files: ["${base-path}/authserver/**", "!$test"]
          list-mode: lax
          allow: [*internal, github.com/tickhall/tickhall/authserver/, github.com/tickhall/tickhall/migrations$]
          deny: [*module]
        gameserver:
          files: ["${base-path}/gameserver/**", "!$test"]
          list-mode: lax
          allow: [*internal, github.com/tickhall/tickhall/gameserver]
          deny: [*module]
        shared:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [*internal, github.com/tickhall/tickhall/godot-client$]
          deny: [*module]
        leaves:
          files: ["${base-path}/migrations/**", "${base-path}/godot-client/**", "!$test"]
          deny: [*module]
        games:
          files: ["${base-path}/gameserver/rules/**", "${base-path}/examples/**", "${base-path}/cmd/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/cli$
            - github.com/tickhall/tickhall/examples/
            - github.com/tickhall/tickhall/gameserver$
            - github.com/tickhall/tickhall/gameserver/rules
          deny:
            - {pkg: github.com/tickhall/tickhall, desc: rules and examples use only what any game can}
        database:
          files: ["$all", "!${base-path}/authserver/**", "!${base-path}/dev/**", "!${base-path}/internal/testkit/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: &database only the authserver uses the database}
            - {pkg: github.com/jackc/pgx, desc: *database}
            - {pkg: github.com/pressly/goose, desc: *database}
            - {pkg: modernc.org/sqlite, desc: *database}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
