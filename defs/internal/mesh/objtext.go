package mesh

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxStatementBytes limits a line of an OBJ file, with its continuations.
const maxStatementBytes = 1 << 20

// A statement is a line of an OBJ file and a place in it.
type statement struct {
	text    []byte // continued lines are joined by \n
	line    int    // the first
	at, end int    // of the word last taken
}

// eachStatement calls visit for every statement that is not blank or a comment.
func eachStatement(file []byte, visit func(*statement) error) error {
	s := statement{line: 1}
	for number := 1; len(file) > 0; number++ {
		var line []byte
		line, file = cutLine(file)
		text, continued := cutContinuation(line)
		if s.text = append(s.text, text...); continued {
			s.text = append(s.text, '\n')
		}
		if len(line) >= maxStatementBytes || continued && len(s.text) > maxStatementBytes {
			return &Error{Line: s.line, Column: 1, Err: fmt.Errorf("the line is over the limit of %d bytes; is this an OBJ file?", maxStatementBytes)}
		}
		if continued && len(file) > 0 {
			continue
		}
		if s.next() != nil {
			if err := visit(&s); err != nil {
				return err
			}
		}
		s = statement{text: s.text[:0], line: number + 1}
	}
	return nil
}

// cutLine ends a line at LF, CRLF or CR.
func cutLine(text []byte) (line, rest []byte) {
	for i, c := range text {
		if c == '\n' || c == '\r' {
			return text[:i], bytes.TrimPrefix(bytes.TrimPrefix(text[i:], []byte("\r")), []byte("\n"))
		}
	}
	return text, nil
}

// cutContinuation removes a line's comment and final backslash. A backslash
// that ends a comment, as a Windows folder's name does, continues nothing.
// A # within a word is part of a name.
func cutContinuation(line []byte) (text []byte, continued bool) {
	for i, c := range line {
		if c == '#' && (i == 0 || isSpace(line[i-1]) || !isNameStatement(line)) {
			return line[:i], false
		}
	}
	for len(line) > 0 && isSpace(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	return bytes.CutSuffix(line, []byte(`\`))
}

func isNameStatement(line []byte) bool {
	s := statement{text: line}
	s.next()
	return s.keyword() == 'o' || s.keyword() == 'g'
}

// isSpace counts control characters too, such as the Ctrl-Z that ends old files.
func isSpace(c byte) bool { return c <= ' ' && c != 0 }

// next takes the next word, or returns nil.
func (s *statement) next() []byte {
	at := s.end
	for at < len(s.text) && isSpace(s.text[at]) {
		at++
	}
	if at == len(s.text) {
		return nil
	}
	end := at
	for end < len(s.text) && !isSpace(s.text[end]) {
		end++
	}
	s.at, s.end = at, end
	return s.word()
}

func (s *statement) word() []byte { return s.text[s.at:s.end] }

// keyword returns the word last taken in lower case if it is one letter, else 0.
func (s *statement) keyword() byte {
	if s.end-s.at != 1 {
		return 0
	}
	return s.text[s.at] | ('a' - 'A')
}

// rest returns the remaining words with one space between them.
func (s *statement) rest() string {
	return strings.Join(strings.Fields(string(s.text[s.end:])), " ")
}

// errorAt places err, unless nil, at the word last taken.
func (s *statement) errorAt(err error) error {
	if err == nil {
		return nil
	}
	return errorAfter(s.text[:s.at], s.line, err)
}

// errorAfter places err at the end of text, which starts on the given line.
func errorAfter(text []byte, line int, err error) error {
	return &Error{
		Line:   line + bytes.Count(text, []byte("\n")),
		Column: 1 + utf8.RuneCount(text[bytes.LastIndexByte(text, '\n')+1:]),
		Err:    err,
	}
}
