module github.com/footwork-go/footwork/backends/physics/jolt

go 1.26.0

require (
	github.com/footwork-go/footwork v0.0.0
	github.com/go-gl/mathgl v1.0.0
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/expr-lang/expr v1.18.2 // indirect
	golang.org/x/image v0.0.0-20190321063152-3fc05d484e9f // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

replace github.com/footwork-go/footwork => ../../..
