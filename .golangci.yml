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
        gateway:
          files: ["${base-path}/gateway/**", "!$test"]
          deny:
            - &authserver {pkg: github.com/tickhall/tickhall/authserver, desc: services share only internal/}
            - &gameserver {pkg: github.com/tickhall/tickhall/gameserver, desc: services share only internal/}
            - &cli {pkg: github.com/tickhall/tickhall/cli, desc: cli wires the services and not the reverse}
            - &migrations {pkg: github.com/tickhall/tickhall/migrations, desc: only the authserver uses the database}
            - &sql {pkg: database/sql, desc: only the authserver uses the database}
            - &pgx {pkg: github.com/jackc/pgx, desc: only the authserver uses the database}
        authserver:
          files: ["${base-path}/authserver/**", "!$test"]
          deny:
            - &gateway {pkg: github.com/tickhall/tickhall/gateway, desc: services share only internal/}
            - *gameserver
            - *cli
        gameserver:
          files: ["${base-path}/gameserver/**", "!$test"]
          deny: [*gateway, *authserver, *cli, *migrations, *sql, *pgx]
        shared:
          files: ["${base-path}/internal/**", "!$test"]
          deny: [*gateway, *authserver, *gameserver, *cli]
        rules:
          files: ["${base-path}/gameserver/rules/**", "${base-path}/examples/**", "!$test"]
          deny:
            - {pkg: github.com/tickhall/tickhall/internal, desc: rules use only what any game can}
            - {pkg: github.com/tickhall/tickhall/gameserver/internal, desc: rules use only what any game can}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
