package transport

import (
	"errors"
	"fmt"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
)

// The codes of a close for good, and of a refusal. They are the first that WebSocket leaves to applications.
const forGoodCode, refusedCode = 4000, 4001

// closure is what one end tells the other as it closes. With any other code, the client may connect again.
type closure struct {
	code   int
	reason string
}

// err is what the other end makes of it.
func (c closure) err() error {
	err := ErrClosed
	switch c.code {
	case refusedCode:
		return refusedByModel(printable(c.reason))
	case forGoodCode:
		err = ErrClosedForGood
	}
	if c.reason == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, printable(c.reason))
}

type refusedByModel string

func (r refusedByModel) Error() string { return string(r) }

func (refusedByModel) Unwrap() error {
	return errors.Join(ErrClosedForGood, rollback.ErrRefused, savedmoves.ErrRefused)
}
