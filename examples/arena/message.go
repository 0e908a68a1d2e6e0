package main

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
)

// message is what either end sends. A client's has only Chat.
type message struct {
	Scores []score `json:",omitempty"`
	Shot   *shot   `json:",omitempty"`
	Chat   string  `json:",omitempty"`
}

type score struct {
	ID     mover.ID
	Name   string
	Points int
}

type shot struct{ From, To mgl64.Vec3 }

func (m message) encode() []byte { return must(json.Marshal(m)) }

// decode trusts nothing: text goes to a terminal, and from one player to all the others.
func decode(data []byte) (m message, err error) {
	if json.Unmarshal(data, &m) != nil {
		return message{}, errors.New("a message cannot be understood")
	}
	m.Chat = printable(m.Chat)
	for i := range m.Scores {
		m.Scores[i].Name = printable(m.Scores[i].Name)
	}
	return m, nil
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, text[:min(len(text), 60)])
}
