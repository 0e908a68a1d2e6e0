/* A handler of SIGRTMIN that was there before the library, as .NET's is, keeps its thread's own stack.
 * The argument is the library. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t calls_on_own_stack;

static void handle(int number, siginfo_t *info, void *context) {
	stack_t stack;
	sigaltstack(NULL, &stack);
	calls_on_own_stack += number == SIGRTMIN && info->si_signo == number && context && !(stack.ss_flags & SS_ONSTACK);
}

int main(int argc, char **argv) {
	static char signal_stack[1 << 16];
	sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
	sigaction(SIGRTMIN, &(struct sigaction){.sa_sigaction = handle, .sa_flags = SA_SIGINFO}, NULL);
	void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
	if (!library || dlclose(library) != 0 || raise(SIGRTMIN) != 0 || calls_on_own_stack != 1) {
		fprintf(stderr, "the host's handler has not run on its thread's own stack\n");
		return 1;
	}
	return 0;
}
