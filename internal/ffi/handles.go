package ffi

import (
	"math"
	"sync"
)

var handles = struct {
	sync.RWMutex
	objects map[int32]any
	newest  int32
}{objects: map[int32]any{}}

func newHandle(object any, err error) (int32, error) {
	if err != nil {
		return 0, err
	}
	handles.Lock()
	defer handles.Unlock()
	if handles.newest == math.MaxInt32 {
		return 0, failure(errorHandle, "every handle has been used")
	}
	handles.newest++
	handles.objects[handles.newest] = object
	return handles.newest, nil
}

func find[T any](handle int32, what string) (T, error) {
	handles.RLock()
	object, ok := handles.objects[handle].(T)
	if handles.RUnlock(); !ok {
		return object, errNoHandle(handle, what)
	}
	return object, nil
}

func errNoHandle(handle int32, what string) error {
	return failure(errorHandle, "%d is not the handle of %s, or it has been freed", handle, what)
}

func forget(handle int32) {
	handles.Lock()
	defer handles.Unlock()
	delete(handles.objects, handle)
}

// Free is fw_free.
//
//go:wasmexport fw_free
func Free(handle int32) int32 {
	return guard(func() (int32, error) {
		object, err := find[any](handle, "anything")
		if s, isSim := object.(*sim); isSim {
			if !s.busy.CompareAndSwap(false, true) { // and it stays so, for a call that has already found it
				return 0, errBusy
			}
			defer s.driver.close()
		}
		forget(handle)
		return 0, err
	})
}
