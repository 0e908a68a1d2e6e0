package main

import "C"

// fw_attach_thread is for signals_linux.go, which has C definitions and so cannot export it.
//
//export fw_attach_thread
func fw_attach_thread() {}
