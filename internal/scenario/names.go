package scenario

import (
	"path/filepath"
	"slices"
)

// RelativeName returns the name of a set or a level as a file in dir must spell it.
func RelativeName(dir, name string, builtin []string) string {
	if slices.Contains(builtin, name) {
		return name
	}
	from, _ := filepath.Abs(dir) // without a working directory, nothing would have loaded
	name, _ = filepath.Abs(name)
	if relative, err := filepath.Rel(from, name); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}
