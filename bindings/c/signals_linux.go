package main

// .NET's collector stops a thread with SIGRTMIN. As it loads, Go moves every handler to the thread's signal stack,
// since a goroutine's stack has no room for one. .NET's handler overflows that stack, and overwrites a fault that is
// being handled there. So the handler is put back as it was, and the signal is blocked while a thread is in Go.
//
// A thread's first call blocks every signal until Go has a spare thread record for it, which the call before it makes.
// If Mono's collector had stopped that one, it would wait for ever to stop this one. So first calls take turns.
// Calls that arrive before init has run miss all this, so the C# wrapper lets only one do so.

/*
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>

#include "signals.h"

static struct sigaction hosts;
static int has_collector;

__attribute__((constructor(101))) static void before_go(void) { sigaction(SIGRTMIN, NULL, &hosts); }

__attribute__((constructor)) static void after_go(void) {
	has_collector = hosts.sa_handler != SIG_DFL && hosts.sa_handler != SIG_IGN && !(hosts.sa_flags & SA_ONSTACK);
	if (has_collector) {
		sigaction(SIGRTMIN, &hosts, NULL);
	}
}

int block_collector(int block) {
	sigset_t set, before;
	if (!has_collector) {
		return block;
	}
	sigemptyset(&set);
	sigaddset(&set, SIGRTMIN);
	pthread_sigmask(block ? SIG_BLOCK : SIG_UNBLOCK, &set, &before);
	return sigismember(&before, SIGRTMIN);
}

extern void fw_attach_thread(void);

// Go calls this with 0 before each call enters it, and after that call with what it was given then.
static void on_crossing(uintptr_t *context) {
	static __thread int attached;
	static pthread_mutex_t attaching = PTHREAD_MUTEX_INITIALIZER;
	if (*context != 0) {
		block_collector(*context == 2);
		return;
	}
	if (!attached) {
		attached = 1;
		pthread_mutex_lock(&attaching);
		fw_attach_thread(); // Go unblocks SIGRTMIN in a thread's first call, so that is one that does nothing
		pthread_mutex_unlock(&attaching);
	}
	if (has_collector) {
		*context = block_collector(1) ? 2 : 1;
	}
}

static void *crossing_hook(void) { return on_crossing; }
*/
import "C"

import "runtime"

func init() { runtime.SetCgoTraceback(0, nil, C.crossing_hook(), nil) }
