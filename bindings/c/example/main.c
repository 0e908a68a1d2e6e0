/* Plays the inputs of scenario.yaml, and prints the hash that `footwork run scenario.yaml` ends on.
 *
 *   main [LEVEL]     with none, it looks for level.yaml from this folder, the one above, or the top of a clone
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "footwork.h"

static int32_t check(int32_t result) {
	if (result < 0) {
		char message[1024];
		fw_error_message(result, message, sizeof message);
		fprintf(stderr, "%s\n", message);
		exit(1);
	}
	return result;
}

static const struct {
	int tick;
	double x, y;
	const char *hold[2];
} rows[] = {
	{0, 1, 0, {0}},
	{90, 0, 1, {0}},
	{125, 0, 1, {"jump"}},
	{160, 0, 0, {0}},
	{330, -0.6, 0.8, {"sprint"}},
	{360, -0.6, 0.8, {"sprint", "jump"}},
	{380, -0.8, 0.6, {"sprint"}},
	{450, -0.8, 0.6, {"jump"}},
	{490, 0, -1, {0}},
	{492, 0, -1, {"jump"}},
	{515, 0, -1, {0}},
	{517, 0, -1, {"jump"}},
	{720, 1, 0, {"dash"}},
	{760, 1, 0, {"sprint"}},
	{820, 1, 0, {"crouch"}},
	{920, 0.3, 0.4, {0}},
	{1160, 0.8, -0.6, {"jump", "dash"}},
};

static const char *find_level(void) {
	static const char *const paths[] = {"bindings/c/example/level.yaml", "example/level.yaml"};
	for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
		FILE *file = fopen(paths[i], "r");
		if (file) {
			fclose(file);
			return paths[i];
		}
	}
	return "level.yaml";
}

int main(int argc, char **argv) {
	int32_t level = check(fw_level_load(FW_DISK, argc > 1 ? argv[1] : find_level()));
	int32_t set = check(fw_set_load(FW_DISK, "parkour"));
	int32_t sim = check(fw_sim_create(level, FW_AXES_FOOTWORK, 60));
	int32_t hero = check(fw_join(sim, set, NULL));

	size_t next = 0;
	int32_t mode = 0;
	for (int tick = 0; tick < 1200; tick++) {
		if (next < sizeof rows / sizeof *rows && rows[next].tick == tick) {
			fw_input input = {.id = hero, .move = {rows[next].x, rows[next].y, 0}};
			for (int i = 0; i < 2 && rows[next].hold[i]; i++) {
				input.buttons |= 1u << check(fw_button(sim, hero, rows[next].hold[i]));
			}
			check(fw_set_inputs(sim, &input, 1));
			next++;
		}
		check(fw_tick(sim)); /* a game calls fw_update(sim, seconds) */

		fw_character drawn;
		check(fw_characters(sim, &drawn, 1));
		if (drawn.mode != mode) {
			printf("%4d %-12s at %.0f, %.0f, %.0f\n", tick, fw_name(drawn.mode), drawn.feet[0], drawn.feet[1], drawn.feet[2]);
			mode = drawn.mode;
		}
	}

	uint64_t hash;
	check(fw_hash(sim, hero, &hash));
	printf("%016" PRIx64 "\n", hash);
	fw_free(sim);
	fw_free(set);
	fw_free(level);
	return 0;
}
