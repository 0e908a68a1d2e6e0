// Package nav finds and follows paths for characters that the game steers.
package nav
