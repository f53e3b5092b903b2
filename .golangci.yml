version: "2"

run:
  build-tags: [compose, long]
  # ${base-path} is then this folder, also when the linter runs in dev/.
  relative-path-mode: cfg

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
          allow:
            - github.com/tickhall/tickhall/gateway/
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
          deny:
            - &module {pkg: github.com/tickhall/tickhall, desc: ARCHITECTURE.md says what each folder may import}
        authserver:
          files: ["${base-path}/authserver/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/authserver/
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/simulation/geom$
            - github.com/tickhall/tickhall/internal/store/
          deny: [*module]
        gameserver:
          files: ["${base-path}/gameserver/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/gameserver
            - github.com/tickhall/tickhall/internal/client/pilot$
            - github.com/tickhall/tickhall/internal/godot$
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/simulation/
          deny: [*module]
        cli:
          files: ["${base-path}/cli/**", "!${base-path}/cli/internal/admin/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/authserver$
            - github.com/tickhall/tickhall/cli/
            - github.com/tickhall/tickhall/gameserver
            - github.com/tickhall/tickhall/gateway$
            - github.com/tickhall/tickhall/godot-client$
            - github.com/tickhall/tickhall/internal/godot$
            - github.com/tickhall/tickhall/internal/client
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/simulation/
          deny: [*module]
        admin-commands:
          files: ["${base-path}/cli/internal/admin/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/cli/internal/command$
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/store/
          deny: [*module]
        store:
          files: ["${base-path}/internal/store/**", "!${base-path}/internal/store/database/dbtest/**", "!${base-path}/internal/store/playertest/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/internal/config/
            - github.com/tickhall/tickhall/internal/network/quota$
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/store/
            - github.com/tickhall/tickhall/migrations$
          deny: [*module]
        client:
          files: ["${base-path}/internal/client/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/internal/client
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/simulation/
          deny: [*module]
        network:
          files: ["${base-path}/internal/network/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/internal/network/
            - github.com/tickhall/tickhall/internal/protocol/
          deny: [*module]
        protocol:
          files: ["${base-path}/internal/protocol/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/internal/protocol/
            - github.com/tickhall/tickhall/internal/simulation/
          deny: [*module]
        simulation:
          files: ["${base-path}/internal/simulation/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickhall/tickhall/internal/simulation/
          deny: [*module]
        leaves:
          files: ["${base-path}/internal/config/**", "${base-path}/internal/godot/**", "${base-path}/internal/testkit/**", "${base-path}/migrations/**", "${base-path}/godot-client/**", "!$test"]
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
          files: ["$all", "!${base-path}/authserver/**", "!${base-path}/internal/store/**", "!${base-path}/dev/**", "!${base-path}/internal/testkit/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: &database only the authserver and internal/store speak SQL}
            - {pkg: github.com/jackc/pgx, desc: *database}
            - {pkg: github.com/pressly/goose, desc: *database}
            - {pkg: modernc.org/sqlite, desc: *database}
        tooling:
          files: ["$all", "!${base-path}/dev/**"]
          deny:
            - {pkg: github.com/tickhall/tickhall/dev, desc: &tooling the product and its tests need nothing of dev/}
            - {pkg: github.com/Shopify/toxiproxy, desc: *tooling}
            - {pkg: github.com/chromedp, desc: *tooling}
            - {pkg: github.com/letsencrypt/pebble, desc: *tooling}
            - {pkg: github.com/yuin/goldmark, desc: *tooling}
            - {pkg: golang.org/x/tools, desc: *tooling}
            - {pkg: gonum.org, desc: *tooling}
            - {pkg: mvdan.cc/sh, desc: *tooling}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
