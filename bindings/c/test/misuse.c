/* No misuse crashes a host in C. internal/ffi tests each function's own refusals. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "footwork.h"

#define WANT(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s:%d: want %s\n", __FILE__, __LINE__, #holds), exit(1)))

static int32_t kind(int32_t result) { return FW_ERROR_KIND(result); }

static int32_t sim, calls;

static int32_t call_again(void *context, const fw_query *query, fw_contact *first, int32_t capacity) {
	WANT(context == &calls && capacity == 1 && query->time >= 0);
	WANT(kind(fw_tick(sim)) == FW_ERROR_BUSY && kind(fw_free(sim)) == FW_ERROR_BUSY);
	calls++;
	first->normal[2] = NAN;
	return 1000;
}

static void *tick_and_free(void *frees) {
	for (int i = 0; i < 2000; i++) {
		int32_t result = kind(frees && i > 1000 ? fw_free(sim) : fw_tick(sim));
		WANT(result == 0 || result == FW_ERROR_BUSY || result == FW_ERROR_HANDLE);
	}
	return NULL;
}

int main(void) {
	int32_t course = fw_level_load(FW_DISK, "course"), set = fw_set_load(FW_DISK, "parkour");
	sim = fw_sim_create(fw_level_with_physics(course, FW_AXES_UNREAL, &(fw_physics){.context = &calls, .sweep = call_again}), FW_AXES_UNREAL, 0);
	int32_t hero = fw_join(sim, set, NULL);
	WANT(fw_tick(sim) == 0 && calls > 0);
	WANT(fw_free(sim) == 0 && kind(fw_tick(sim)) == FW_ERROR_HANDLE && kind(fw_free(sim)) == FW_ERROR_HANDLE);

	sim = fw_sim_create(course, FW_AXES_UNREAL, 0);
	WANT(fw_join(sim, set, NULL) == hero);
	WANT(kind(fw_characters(sim, NULL, 1)) == FW_ERROR_ARGUMENT && kind(fw_level_with_physics(0, 0, NULL)) == FW_ERROR_ARGUMENT);
	WANT(kind(fw_set_inputs(sim, &(fw_input){.id = hero, .yaw = NAN}, 1)) == FW_ERROR_ARGUMENT);

	char text[8] = "-------";
	WANT(fw_error_message(fw_tick(set), text, 4) > 4 && strlen(text) == 3 && text[4] == '-');

	void *nowhere = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	WANT(kind(fw_characters(sim, nowhere, 1)) == FW_ERROR_INTERNAL && kind(fw_set_load(FW_DISK, nowhere)) == FW_ERROR_INTERNAL);
	WANT(fw_tick(sim) == 0);

	pthread_t threads[4];
	for (int i = 0; i < 4; i++) {
		WANT(pthread_create(&threads[i], NULL, tick_and_free, i == 0 ? &sim : NULL) == 0);
	}
	for (int i = 0; i < 4; i++) {
		pthread_join(threads[i], NULL);
	}
	return 0;
}
