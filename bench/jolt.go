package main

import (
	"cmp"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

//go:embed jolt
var joltSources embed.FS

// joltFlags are those that the library was built with, as its JoltConfig.cmake lists them. It refuses to start with others.
const joltFlags = `-std=c++17 -O3 -pthread -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse -ffp-contract=off
	-DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
	-DJPH_USE_AVX2 -DJPH_USE_AVX -DJPH_USE_SSE4_1 -DJPH_USE_SSE4_2 -DJPH_USE_LZCNT -DJPH_USE_TZCNT -DJPH_USE_F16C`

// compileJolt builds a peer in dir, against the Jolt that is installed under prefix.
func compileJolt(prefix, dir, name string) (peer, error) {
	if _, err := os.Stat(filepath.Join(prefix, "include", "Jolt", "Jolt.h")); prefix == "" || err != nil {
		return nil, fmt.Errorf("there is no Jolt in %q. Install one and name its folder with --jolt or FOOTWORK_JOLT:\n\n"+
			"\tmicromamba create -p ~/jolt -c conda-forge jolt-physics=5.5.0\n\tgo run ./bench --jolt ~/jolt\n\n"+
			"Or do without it: go run ./bench --only footwork --meshes terrain", prefix)
	}
	sources := filepath.Join(dir, name+"-sources")
	if err := os.CopyFS(sources, joltSources); err != nil {
		return nil, err
	}
	program, lib := filepath.Join(dir, name), filepath.Join(prefix, "lib")
	args := append(strings.Fields(joltFlags), "-I", filepath.Join(prefix, "include"), filepath.Join(sources, "jolt", name+".cpp"), "-o", program, "-L", lib, "-Wl,-rpath,"+lib, "-lJolt")
	if _, err := output(nil, append([]string{cmp.Or(os.Getenv("CXX"), "c++")}, args...)...); err != nil {
		return nil, err
	}
	return peer{program}, nil
}
