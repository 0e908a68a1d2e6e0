package formula

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// findComment returns an error for the first sign of a comment outside quotes, or nil.
// The parser would skip what follows it, so that a // 2 was a.
func findComment(source string) *Error {
	var quote byte
	for i := 0; i < len(source); i++ {
		var problem string
		switch c := source[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case strings.HasPrefix(source[i:], "//"):
			problem = "a formula has no //; to divide and round down write floor(a / b), and put a comment after # outside the formula"
		case strings.HasPrefix(source[i:], "/*"):
			problem = "a formula has no /* */; put a comment after # outside the formula"
		case c == '#':
			problem = "a formula cannot hold #; put the comment after its closing quote, or on a line above its key"
		}
		if problem != "" {
			return &Error{utf8.RuneCountInString(source[:i]), errors.New(problem)}
		}
	}
	return nil
}
