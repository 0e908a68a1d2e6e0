// Package exit tells apart the two ways in which a command can go wrong.
package exit

import (
	"errors"
	"fmt"
)

// ErrFailed marks an expectation or a check of behaviour that failed, for which the
// exit code is 1. Any other error means that the input was wrong, and gives 2.
var ErrFailed = errors.New("a check failed")

// Failf returns an error that is [ErrFailed] and has this text alone.
func Failf(format string, args ...any) error { return failure(fmt.Sprintf(format, args...)) }

type failure string

func (f failure) Error() string      { return string(f) }
func (failure) Is(target error) bool { return target == ErrFailed }
