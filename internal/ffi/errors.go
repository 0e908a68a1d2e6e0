package ffi

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/defs"
)

// errorKind is the low bits of minus an error's code. The rest count the errors, so that any thread finds its own text.
type errorKind int32

const (
	errorArgument errorKind = iota + 1
	errorHandle
	errorBusy
	errorFile
	errorUnsupported
	errorRefused
	errorDisconnected
	errorInternal

	kindBits = 4
)

type kindError struct {
	kind errorKind
	error
}

func (e kindError) Unwrap() error { return e.error }

func failure(kind errorKind, format string, args ...any) error {
	return kindError{kind, fmt.Errorf(format, args...)}
}

func kindOf(err error) errorKind {
	if errors.Is(err, rollback.ErrRefused) || errors.Is(err, savedmoves.ErrRefused) {
		return errorRefused
	}
	if known, ok := errors.AsType[kindError](err); ok {
		return known.kind
	}
	return errorArgument
}

var recent struct {
	sync.Mutex
	count  int32
	errors [256]struct {
		code int32
		err  error
	}
}

// codeOf returns a result, or else an error's code.
func codeOf(result int32, err error) int32 {
	if err == nil {
		return result
	}
	recent.Lock()
	defer recent.Unlock()
	recent.count = (recent.count + 1) % (1 << (31 - kindBits))
	slot := &recent.errors[int(recent.count)%len(recent.errors)]
	slot.code, slot.err = -(recent.count<<kindBits | int32(kindOf(err))), err
	return slot.code
}

func errorOf(code int32) error {
	recent.Lock()
	defer recent.Unlock()
	if slot := recent.errors[int(uint32(-code)>>kindBits)%len(recent.errors)]; code < 0 && slot.code == code {
		return slot.err
	}
	return errors.New("that is not one of the latest errors")
}

// ErrorMessage is fw_error_message.
//
//go:wasmexport fw_error_message
func ErrorMessage(code int32, text unsafe.Pointer, capacity int32) int32 {
	return guard(func() (int32, error) { return writeText(errorOf(code).Error(), text, capacity) })
}

type placeInFile struct {
	file, line, column int32
}

// ErrorPlace is fw_error_place.
//
//go:wasmexport fw_error_place
func ErrorPlace(code int32, place unsafe.Pointer) int32 {
	return guard(func() (int32, error) {
		var found placeInFile
		if load, ok := errors.AsType[*defs.Error](errorOf(code)); ok && len(load.Problems) > 0 {
			first := load.Problems[0]
			found.file, found.line, found.column = nameOf(first.File), int32(first.Line), int32(first.Column)
		}
		return 0, store(place, found)
	})
}
