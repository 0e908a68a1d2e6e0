/* The benchmark of batch/main.go, through the library. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <time.h>

#include "footwork.h"

enum { COUNT = 100, FRAMES = 300, ROUNDS = 15 };

static double microseconds(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(void) {
	int32_t level = fw_level_load(FW_DISK, "course"), set = fw_set_load(FW_DISK, "third_person");
	double best[FRAMES] = {0}, sum = 0, total = 0;
	for (int round = 0; round < ROUNDS; round++) {
		int32_t sim = fw_sim_create(level, FW_AXES_FOOTWORK, 0);
		fw_input inputs[COUNT] = {0};
		fw_character drawn[COUNT];
		for (int i = 0; i < COUNT; i++) {
			fw_spawn at;
			fw_place(sim, NULL, &at);
			at = (fw_spawn){{at.position[0] + i / 10 * 150, at.position[1] + i % 10 * 150, at.position[2]}, 0};
			inputs[i].id = fw_join(sim, set, &at);
		}
		for (int frame = 0; frame < FRAMES; frame++) {
			double began = microseconds();
			for (int i = 0; i < COUNT; i++) {
				inputs[i].move[0] = (frame + i) / 40 % 3 - 1;
				inputs[i].move[1] = (frame + i) / 70 % 3 - 1;
			}
			if (fw_set_inputs(sim, inputs, COUNT) || fw_update(sim, 0.016666667) || fw_characters(sim, drawn, COUNT) != COUNT) {
				return 1;
			}
			sum = 0;
			for (int i = 0; i < COUNT; i++) {
				sum += drawn[i].feet[0];
			}
			double took = microseconds() - began;
			best[frame] = round == 0 || took < best[frame] ? took : best[frame];
		}
		fw_free(sim);
	}
	for (int frame = 0; frame < FRAMES; frame++) {
		total += best[frame];
	}
	printf("%.1f %.3f\n", total / FRAMES, sum);
	return 0;
}
