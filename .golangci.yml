version: "2"

linters:
  enable: [depguard, errorlint, forbidigo, misspell, unconvert, wastedassign]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^math\.(Sin|Cos|Tan|Sincos|Asin|Acos|Atan2?|Exp|Log|Pow|Hypot|FMA)$
          msg: it differs between machines; use package geom
        - pattern: ^time\.(Now|Since)$
          msg: the simulation has no wall clock
    # A package imports only from the floors below its own: see docs/architecture.md.
    depguard:
      rules:
        floor-0:
          files: ["**/mover/geom/**", "!$test"]
          allow: [math]
        floor-1:
          files: ["**/mover/world/**", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys/cpu
            - github.com/footwork-go/footwork/internal/wire
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/internal
            - github.com/footwork-go/footwork/mover/world
        floor-2:
          files: ["**/mover/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/go-gl/mathgl
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/internal
            - github.com/footwork-go/footwork/mover/world
        floor-3:
          files: ["**/mover/motion/**", "**/mover/nav/**", "!$test"]
          allow:
            - $gostd
            - github.com/go-gl/mathgl
            - github.com/footwork-go/footwork/mover$
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world
            - github.com/footwork-go/footwork/mover/nav/internal
        floor-4-vocabulary:
          files: ["**/modes/**", "**/layered/**", "**/effects/**", "**/modifiers/**", "**/transitions/**", "!$test"]
          allow: [$gostd, github.com/footwork-go/footwork/mover]
        floor-4-hosts:
          files: ["${base-path}/backends/**", "${base-path}/plugins/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/footwork-go/footwork/defs, desc: it is on floor 5}
            - {pkg: github.com/footwork-go/footwork/internal/tool, desc: it is on floor 6}
        floor-5:
          files: ["${base-path}/defs/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/footwork-go/footwork/internal/tool, desc: it is on floor 6}
            - {pkg: github.com/footwork-go/footwork/plugins, desc: defs must link no gRPC}
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(mover|modes|layered|effects|modifiers|transitions|defs|backends/(rollback|replay|fixed|standalone))/
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
