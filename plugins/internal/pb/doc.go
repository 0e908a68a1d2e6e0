// Package pb is the Go form of plugin.proto.
package pb

//go:generate go run -C ../generate .
