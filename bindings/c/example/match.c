/* Hosts a match on a floor that the game's own physics answers for, joins it, and says hello. */
#define _POSIX_C_SOURCE 199309L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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

/* The game's physics is a level floor, at the height in the context. A ray is a capsule of no size. */
static int32_t sweep(void *context, const fw_query *q, fw_contact *first, int32_t capacity) {
	double floor = *(const double *)context;
	double gap = q->center[1] - q->radius - fabs(q->up[1]) * (q->half_height - q->radius) - floor;
	if (capacity < 1 || q->delta[1] >= 0 || gap + q->delta[1] > 0) {
		return 0;
	}
	double t = gap > 0 ? gap / -q->delta[1] : 0;
	*first = (fw_contact){.point = {q->center[0] + t * q->delta[0], floor, q->center[2] + t * q->delta[2]}, .normal = {0, 1, 0}, .fraction = t};
	return 1;
}

int main(void) {
	double floor = -0.5;
	fw_physics physics = {.context = &floor, .sweep = sweep, .ray = sweep};
	int32_t level = check(fw_level_with_physics(0, FW_AXES_GLTF, &physics));
	int32_t set = check(fw_set_load(FW_DISK, "third_person"));

	char url[256], bytes[FW_MAX_MESSAGE];
	int32_t host = check(fw_host("127.0.0.1:0", level, set, FW_AXES_GLTF, NULL));
	check(fw_host_url(host, url, sizeof url));

	int32_t client = check(fw_connect(url, FW_AXES_GLTF, &(fw_connect_options){.level = level}));
	check(fw_send_message(client, "hello", 5, 1));

	fw_character seen = {0};
	for (int32_t heard = 0; !heard || seen.feet[0] < 3; nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL)) {
		check(fw_update(host, 0));
		for (fw_host_event e; check(fw_poll_host(host, &e, bytes, sizeof bytes));) {
			if (e.kind == FW_PLAYER_MESSAGE) {
				check(fw_send_to(host, FW_EVERYONE, bytes, e.size, 1));
			}
		}
		check(fw_characters(host, &seen, 1));

		fw_client_stats stats;
		check(fw_client_status(client, &stats));
		if (stats.player) {
			check(fw_set_inputs(client, &(fw_input){.id = stats.player, .move = {1, 0, 0}}, 1));
		}
		check(fw_update(client, 0));
		for (int32_t size; (size = check(fw_poll_message(client, bytes, sizeof bytes))); heard++) {
			printf("heard %.*s\n", (int)size, bytes);
		}
	}
	printf("%s at a height of %.1f m\n", fw_name(seen.mode), seen.feet[1]);
	fw_free(client);
	fw_free(host);
	fw_free(set);
	fw_free(level);
	return 0;
}
