package main

/*
#include <stdint.h>

#include "signals.h"

typedef int32_t (*callback)(void *context, void *query, void *results, int32_t capacity);

static int32_t call(uintptr_t function, uintptr_t context, void *query, void *results, int32_t capacity) {
	block_collector(0);
	int32_t count = ((callback)function)((void *)context, query, results, capacity);
	block_collector(1);
	return count;
}

#ifdef _WIN32
#include <windows.h>

// Go's threads cannot be stopped, so the library must outlast FreeLibrary. On Linux, Go's linker sees to that.
__attribute__((constructor)) static void stay_loaded(void) {
	static const char inside = 0;
	HMODULE library;
	GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &inside, &library);
}
#endif
*/
import "C"

import "unsafe"

func callHost(function, context uintptr, query, results unsafe.Pointer, capacity int32) int32 {
	return int32(C.call(C.uintptr_t(function), C.uintptr_t(context), query, results, C.int32_t(capacity)))
}
