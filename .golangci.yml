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
          files: ["${base-path}/mover/geom/**", "!$test"]
          allow:
            - math
            - github.com/go-gl/mathgl
        floor-1-world:
          files: ["${base-path}/mover/world/**", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys/cpu
            - github.com/footwork-go/footwork/internal/wire
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/internal/grid
            - github.com/footwork-go/footwork/internal/prefetch
            - github.com/footwork-go/footwork/mover/world/internal
        floor-1-values:
          files: ["${base-path}/mover/anim/**", "${base-path}/mover/param/**", "${base-path}/mover/settings/**", "!$test"]
          allow:
            - $gostd
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
        floor-2:
          files: ["${base-path}/mover/internal/**", "!$test"]
          allow:
            - $gostd
            - github.com/footwork-go/footwork/internal/prefetch
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
            - github.com/footwork-go/footwork/mover/settings
        floor-2-physics:
          files: ["${base-path}/mover/physics/**", "!$test"]
          allow:
            - $gostd
            - github.com/footwork-go/footwork/internal/wire
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/internal/grid
            - github.com/footwork-go/footwork/internal/prefetch
            - github.com/footwork-go/footwork/mover/physics
        floor-3:
          files: ["${base-path}/mover/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/go-gl/mathgl
            - github.com/footwork-go/footwork/internal/wire
            - github.com/footwork-go/footwork/internal/prefetch
            - github.com/footwork-go/footwork/mover/internal
            - github.com/footwork-go/footwork/mover/physics$
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
            - github.com/footwork-go/footwork/mover/settings
        floor-4:
          files: ["${base-path}/mover/motion/**", "${base-path}/mover/nav/**", "${base-path}/mover/registry/**", "${base-path}/mover/measure/**", "${base-path}/mover/animation/**", "!$test"]
          allow:
            - $gostd
            - github.com/go-gl/mathgl
            - github.com/footwork-go/footwork/mover$
            - github.com/footwork-go/footwork/mover/nav/internal
            - github.com/footwork-go/footwork/mover/physics$
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
            - github.com/footwork-go/footwork/mover/settings
        floor-5-vocabulary:
          files: ["${base-path}/modes/**", "${base-path}/layered/**", "${base-path}/effects/**", "${base-path}/modifiers/**", "${base-path}/transitions/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/footwork-go/footwork/mover$
            - github.com/footwork-go/footwork/mover/motion
            - github.com/footwork-go/footwork/mover/physics$
            - github.com/footwork-go/footwork/mover/nav$
            - github.com/footwork-go/footwork/mover/registry
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
            - github.com/footwork-go/footwork/mover/settings
        floor-5-formula:
          files: ["${base-path}/transitions/formula/**", "!$test"]
          allow:
            - $gostd
            - github.com/expr-lang/expr/file
            - github.com/expr-lang/expr/parser/
            - github.com/footwork-go/footwork/transitions/formula/internal
            - github.com/footwork-go/footwork/internal/spelling
            - github.com/footwork-go/footwork/internal/wasmstack
            - github.com/footwork-go/footwork/mover$
            - github.com/footwork-go/footwork/mover/nav$
            - github.com/footwork-go/footwork/transitions$
            - github.com/footwork-go/footwork/mover/geom
            - github.com/footwork-go/footwork/mover/world$
            - github.com/footwork-go/footwork/mover/physics$
            - github.com/footwork-go/footwork/mover/anim
            - github.com/footwork-go/footwork/mover/param
            - github.com/footwork-go/footwork/mover/settings
        floor-5-hosts:
          files: ["${base-path}/backends/**", "${base-path}/plugins/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/footwork-go/footwork/defs, desc: it is on floor 6}
            - {pkg: github.com/footwork-go/footwork/internal/bots, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/ffi, desc: it is on floor 8}
            - {pkg: github.com/footwork-go/footwork/internal/compare, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/playground, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/reach, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/report, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/scenario, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/soak, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/starter, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/tune, desc: it is on floor 7}
        no-sockets:
          files: ["${base-path}/backends/fixed/**", "${base-path}/backends/standalone/**", "${base-path}/backends/physics/**", "${base-path}/backends/rollback/**", "${base-path}/backends/savedmoves/**", "${base-path}/backends/replay/**", "${base-path}/backends/netsim/**", "${base-path}/backends/messages/**", "${base-path}/backends/workers/**", "${base-path}/backends/internal/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/footwork-go/footwork/backends/transport, desc: only its importers may link QUIC}
            - {pkg: github.com/footwork-go/footwork/backends/server, desc: only its importers may link QUIC}
            - {pkg: github.com/footwork-go/footwork/backends/client, desc: only its importers may link QUIC}
        floor-6:
          files: ["${base-path}/defs/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/footwork-go/footwork/backends, desc: defs only loads}
            - {pkg: github.com/footwork-go/footwork/plugins, desc: defs must link no gRPC}
            - {pkg: github.com/footwork-go/footwork/internal/bots, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/ffi, desc: it is on floor 8}
            - {pkg: github.com/footwork-go/footwork/internal/compare, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/playground, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/reach, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/report, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/scenario, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/soak, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/starter, desc: it is on floor 7}
            - {pkg: github.com/footwork-go/footwork/internal/tune, desc: it is on floor 7}
        helpers:
          files: ["${base-path}/internal/atomicfile/**", "${base-path}/internal/exit/**", "${base-path}/internal/spelling/**", "${base-path}/internal/textfmt/**", "${base-path}/internal/wasmstack/**", "${base-path}/internal/wire/**", "!$test"]
          allow:
            - $gostd
            - github.com/agnivade/levenshtein
            - github.com/footwork-go/footwork/mover/geom
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^(mover|modes|layered|effects|modifiers|transitions|defs|backends/(rollback|replay|fixed|standalone|physics))/
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
