/* Footwork: character movement for games and game servers. docs/c.md shows a whole program.
 *
 * Results.  A function returns zero or more when it succeeds, and an error below zero. Give that error to
 *           fw_error_message. No misuse crashes the host: a stale handle, a null, NaN and so on are errors.
 * Handles.  Files, sets, levels and sims are numbers above zero, which are never used twice. Give each to
 *           fw_free, in any order: what was made from one does not need it any more.
 * Buffers.  A function that fills a buffer returns how many items there are, and writes as many as fit.
 *           Call it with a capacity of 0 to learn the count. A call copies at most 256 MB, or 12,000,000 points or indices.
 * Text.     It is UTF-8, and ends in a zero. Names in structs are numbers, for fw_name.
 * Threads.  Any thread may call. A sim takes one call at a time, and gives another FW_ERROR_BUSY.
 * Units.    Places, velocities and rotations are in the sim's axes and units. Angles are in degrees, and
 *           times in seconds. Rotations are quaternions, as x, y, z, w. What a set or a level file
 *           says is always in Footwork's own axes and centimetres, and so are settings.
 */
#ifndef FOOTWORK_H
#define FOOTWORK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and names ---- */

enum {
	FW_ERROR_ARGUMENT = 1, /* a null, NaN, or a name that the set lacks */
	FW_ERROR_HANDLE,       /* freed, never made, or of another kind; or a character that has left */
	FW_ERROR_BUSY,         /* another thread, or a callback's caller, is in a call on this sim */
	FW_ERROR_FILE,         /* a set or a level does not load */
	FW_ERROR_UNSUPPORTED,  /* this kind of sim cannot do that */
	FW_ERROR_REFUSED,      /* the server has another protocol, level or set */
	FW_ERROR_DISCONNECTED, /* the connection has ended */
	FW_ERROR_INTERNAL      /* a fault in Footwork, or a pointer that leads nowhere */
};

/* The kind of an error, or 0 for a result that is none. */
#define FW_ERROR_KIND(result) ((result) < 0 ? (int)(-(result) & 15) : 0)

/* The text of one of the latest 256 errors, with a line for each fault of a file, as FILE:LINE:COLUMN: MESSAGE. */
int32_t fw_error_message(int32_t error, char *text, int32_t capacity);

typedef struct {
	int32_t file; /* a name; 0 if the error is not about a file */
	int32_t line, column; /* from 1; 0 if it is about the whole file */
} fw_place_in_file;

/* Where the first fault of an error is. */
int32_t fw_error_place(int32_t error, fw_place_in_file *place);

/* The text of a name. It lasts as long as the process, and is never null. Name 0 is empty. */
const char *fw_name(int32_t name);

/* Frees files, a set, a level or a sim. A client leaves its match, and a host ends its own. */
int32_t fw_free(int32_t handle);

/* ---- Sets and levels ---- */

/* A glTF level lies in each of these as that engine imports it. Yaw 0 faces as the engine's objects do. */
enum {
	FW_AXES_FOOTWORK, /* right-handed, Z up, cm. Faces +X; yaw turns left */
	FW_AXES_GLTF,     /* right-handed, Y up, m. Faces +Z; yaw turns left */
	FW_AXES_THREE,    /* right-handed, Y up, m. Faces -Z; yaw turns left */
	FW_AXES_UNITY,    /* left-handed, Y up, m. Faces +Z; yaw turns right, and pitch looks down */
	FW_AXES_UNREAL,   /* left-handed, Z up, cm. Faces +X; yaw turns right */
	FW_AXES_GODOT = FW_AXES_THREE
};

/* In place of files: the operating system's. */
#define FW_DISK 0

/* Makes an empty folder in memory, for a set or a level and all that it names. */
int32_t fw_files_create(void);

/* Copies a file into it, in place of any of that name. */
int32_t fw_files_add(int32_t files, const char *name, const void *bytes, int32_t size);

/* Adds the engine's own triangles as a mesh file, whose name must end in .glb. Load it as a level, or name it in
 * a level file. There are three floats to a vertex, and three indices to a triangle. With no indices, each
 * three vertices are a triangle. */
int32_t fw_files_add_triangles(int32_t files, const char *name, int32_t axes, const float *positions, int32_t vertex_count,
                               const uint32_t *indices, int32_t index_count);

/* Load a file, or a built-in set or level such as "third_person" or "course". */
int32_t fw_set_load(int32_t files, const char *name);
int32_t fw_level_load(int32_t files, const char *name);

/* Load what a server gives at /set and /level. */
int32_t fw_set_unbundle(const void *bytes, int32_t size);
int32_t fw_level_unbundle(const void *bytes, int32_t size);

/* What is allowed in a set or a level, but probably not meant: a line for each. */
int32_t fw_warnings(int32_t handle, char *text, int32_t capacity);

/* ---- Sims ---- */

/* Makes a sim that plays offline, at so many ticks a second. 0 is 60. */
int32_t fw_sim_create(int32_t level, int32_t axes, double tick_rate);

/* Call this once a frame. It steps as many ticks as are due, and what is read afterwards is smooth. */
int32_t fw_update(int32_t sim, double elapsed);

/* Steps an offline sim by exactly one tick. What is read afterwards is as that tick left it. */
int32_t fw_tick(int32_t sim);

typedef struct {
	double position[3]; /* of the shape's centre */
	double yaw;
} fw_spawn;

/* Finds one of the level's places. A null name is where characters start. */
int32_t fw_place(int32_t sim, const char *name, fw_spawn *spawn);

/* Adds a character, and returns its id. A null spawn is where characters start. Not on a client. */
int32_t fw_join(int32_t sim, int32_t set, const fw_spawn *spawn);

/* These act in the next tick. Not on a client. */
int32_t fw_leave(int32_t sim, int32_t id);
int32_t fw_respawn(int32_t sim, int32_t id, const fw_spawn *spawn);
int32_t fw_swap_set(int32_t sim, int32_t id, int32_t set);

/* ---- Input. It holds until it is changed. A client steers only its player ---- */

typedef struct {
	int32_t id;
	uint32_t buttons; /* those that are down. A press counts even if it is over before the next tick */
	double move[3];   /* in the world, of length up to 1 */
	double yaw, pitch; /* where the player looks */
} fw_input;

/* Gives any number of characters their input. With an error, none is given. */
int32_t fw_set_inputs(int32_t sim, const fw_input *inputs, int32_t count);

/* The number of a button in a character's set. Its bit is 1u << number. */
int32_t fw_button(int32_t sim, int32_t id, const char *name);

/* The names of a character's buttons, in the order of their numbers. */
int32_t fw_buttons(int32_t sim, int32_t id, int32_t *names, int32_t capacity);

/* Commands, with the arguments of fw_command that each reads. A value is a number or a truth in x, or a
 * vector, which is turned from the sim's axes but not scaled. */
enum {
	FW_SET_AXIS,        /* name, x: one of the set's own inputs. These three are input, which a client may give */
	FW_SET_VECTOR,      /* name, x, y, z: likewise */
	FW_REQUEST_MODE,    /* name, or null for none: for the set's transitions to grant */
	FW_TELEPORT,        /* x, y, z */
	FW_LAUNCH,          /* x, y, z: adds to the velocity, and makes the character fall */
	FW_SET_VELOCITY,    /* x, y, z */
	FW_SET_GRAVITY,     /* x, y, z */
	FW_FACE,            /* x: a yaw */
	FW_SET_MODE,        /* name */
	FW_ADD_MODIFIER,    /* name */
	FW_REMOVE_MODIFIER, /* name */
	FW_CANCEL_MOVES,    /* name */
	FW_SET_VAR,         /* name, value */
	FW_OVERRIDE,        /* name, value: a setting, for this character alone */
	FW_CLEAR_OVERRIDE,  /* name */
	FW_DISMOUNT
};

/* Asks for something in the next tick. What turns out to be impossible is refused with an event. */
int32_t fw_command(int32_t sim, int32_t id, int32_t command, const char *name, double x, double y, double z);

/* Fires an action. Its arguments are null, or JSON such as {"power": 2, "toward": [0, 1, 0]}. */
int32_t fw_trigger(int32_t sim, int32_t id, const char *action, const char *arguments);

/* Seats a character on another. The offset is along the mount's own axes, and steers is a truth. */
int32_t fw_mount(int32_t sim, int32_t id, int32_t mount, double x, double y, double z, int32_t steers);

/* ---- Reading ---- */

enum { FW_GROUNDED = 1, FW_CROUCHED = 2, FW_PLAYER = 4 /* a client's own character */ };
enum { FW_CAPSULE /* along its longest size; a sphere if they are equal */, FW_BOX, FW_CYLINDER, FW_NO_SHAPE };

typedef struct {
	int32_t id;
	int32_t mode; /* a name */
	int32_t flags, shape;
	double position[3]; /* of the shape's centre */
	double feet[3];     /* its bottom: the place for a model, which holds still through a crouch */
	double rotation[4];
	double velocity[3]; /* relative to what it stands on */
	double half_length, half_width, half_height;
} fw_character;

/* Every character, or on a client those in view, in order of id. */
int32_t fw_characters(int32_t sim, fw_character *characters, int32_t capacity);

/* The hash of a character's state. A trace writes it as 16 hexadecimal digits. On a client, only the player's. */
int32_t fw_hash(int32_t sim, int32_t id, uint64_t *hash);

enum { FW_NUMBER, FW_BOOL, FW_VECTOR, FW_TEXT };

/* Reads a variable or a named formula, and returns its kind. A text is given as a name, in value[0]. On a
 * client, only the player's. */
int32_t fw_read(int32_t sim, int32_t id, const char *name, double value[3]);

typedef struct {
	int32_t kind, name, detail; /* names. docs/reference.md lists the kinds */
	int32_t character;
	int32_t body;      /* a piece; or a character, as minus its id */
	int32_t cancelled; /* on a client: this takes back an equal event, which did not happen after all */
	double tick, value, point[3], normal[3];
} fw_event;

/* Takes the oldest events, and returns how many it wrote. Beyond 4,096 that wait, the oldest are dropped. */
int32_t fw_poll_events(int32_t sim, fw_event *events, int32_t capacity);

typedef struct {
	double offset[3], yaw; /* from the present feet and facing */
} fw_path_point;

typedef struct {
	int32_t name, reserved;
	double playhead, rate, left;
} fw_move;

/* docs/animation.md explains these. Vectors are along the character's own axes, and turns are as yaw is. */
typedef struct {
	int32_t gait; /* a name */
	int32_t move_count;
	double velocity[3], acceleration[3], stick[3], speed, turn_rate;
	fw_move moves[4];
	fw_path_point past[10];
	/* Only with predict: */
	fw_path_point future[10];
	double time_to_land, stop_distance;
} fw_animation_data;

/* Describes a character for an animator. Ask on every frame. Predict is a truth, and costs 60 ticks or more. */
int32_t fw_animation(int32_t sim, int32_t id, int32_t predict, fw_animation_data *data);

typedef struct {
	int32_t name, reserved;
	double position[3], rotation[4]; /* a capsule along its own up */
	double radius, half_height;
} fw_limb;

/* A ragdoll's limbs, the pelvis first. Other characters have none. */
int32_t fw_ragdoll(int32_t sim, int32_t id, fw_limb *limbs, int32_t capacity);

/* ---- The world ---- */

enum { FW_STATIC, FW_PLATFORM, FW_RIGID_BODY, FW_VOLUME, FW_WATER, FW_LINE, FW_CUSTOM };

typedef struct {
	int32_t id;
	int32_t name, tag; /* names */
	int32_t kind;
	int32_t moves;       /* a truth: whether its pose can change */
	int32_t point_count; /* for fw_piece_points */
} fw_piece;

/* The pieces of the world, in order of id. */
int32_t fw_pieces(int32_t sim, fw_piece *pieces, int32_t capacity);

/* A piece's points about its own origin, as three floats each: a line's, or else its triangles' corners. */
int32_t fw_piece_points(int32_t sim, int32_t piece, float *points, int32_t capacity);

typedef struct {
	int32_t id;      /* given by the caller */
	int32_t present; /* a truth */
	double position[3], rotation[4];
} fw_piece_pose;

/* Fills in where to draw these pieces, so that they meet their riders. */
int32_t fw_piece_poses(int32_t sim, fw_piece_pose *poses, int32_t count);

/* Adds triangles in the next tick, and returns the piece's id. The kind is FW_STATIC, FW_PLATFORM, which the game
 * poses, or FW_RIGID_BODY, which is their convex hull and has a mass in kg. A body's origin is its centre of
 * mass. The tag may be null, and so may the pose, whose id is not read. Not on a client. */
int32_t fw_add_piece(int32_t sim, int32_t kind, const char *tag, const float *points, int32_t point_count, const fw_piece_pose *pose, double mass);

/* Say where platforms are at the end of the next tick, take a piece away, or give a rigid body an impulse at its
 * centre, in kg times a velocity. Not on a client. */
int32_t fw_pose_pieces(int32_t sim, const fw_piece_pose *poses, int32_t count);
int32_t fw_remove_piece(int32_t sim, int32_t piece);
int32_t fw_push_body(int32_t sim, int32_t piece, double x, double y, double z);

typedef struct {
	double point[3], normal[3], distance;
	int32_t body; /* a piece */
	int32_t tag;  /* a name */
} fw_hit;

/* Casts a ray at the level, or a sphere if the radius is above 0, as for a camera. It returns 1 if that hits. */
int32_t fw_cast(int32_t sim, const double from[3], const double delta[3], double radius, fw_hit *hit);

/* ---- A client on the game's own transport ---- */

enum { FW_ROLLBACK, FW_SAVED_MOVES };

/* Makes a sim that predicts against a server. Its level, its set and its network model must be the server's.
 * fw_update gives FW_ERROR_DISCONNECTED or FW_ERROR_REFUSED when the connection has ended. */
int32_t fw_client_create(int32_t level, int32_t set, int32_t axes, int32_t model);

/* Gives it one more of the server's sets. */
int32_t fw_client_add_set(int32_t sim, int32_t set);

/* Starts afresh, for a new connection. Packets and messages that wait are dropped. The characters stay as they
 * were until it has joined again. */
int32_t fw_client_restart(int32_t sim);

/* Gives it a packet, which arrived so many seconds after the latest fw_update. */
int32_t fw_receive_packet(int32_t sim, const void *bytes, int32_t size, double after);

#define FW_MAX_PACKET 1200

/* Takes the next packet to send, and returns its size, or 0 if there is none. One that does not fit stays. */
int32_t fw_poll_packet(int32_t sim, void *bytes, int32_t capacity);

/* ---- A client with sockets of its own ---- */

enum { FW_ANY_TRANSPORT /* WebTransport, or WebSocket where that fails */, FW_WEBTRANSPORT, FW_WEBSOCKET };

/* Zeros and nulls are the defaults. */
typedef struct {
	const char *ticket;    /* the server's join token, or the player's own ticket */
	const char *authority; /* certificates in PEM, to trust in place of the system's */
	int32_t level;         /* the server's level, such as one with physics. 0 takes the one that the server gives */
	int32_t transport;
	double timeout; /* 30 s */
} fw_connect_options;

/* Makes a sim that predicts against the server at HOST:PORT or a URL, with that server's sets and network model.
 * It waits for the download, so a game calls it on another thread. The options may be null. The player's character
 * comes some updates later. fw_update follows the wall clock, connects again after a drop, and gives
 * FW_ERROR_DISCONNECTED or FW_ERROR_REFUSED when the match is over for this player. */
int32_t fw_connect(const char *address, int32_t axes, const fw_connect_options *options);

/* ---- Any client ---- */

#define FW_MAX_MESSAGE 65536

/* Sends one of the game's own messages, which must not be empty. Reliable is a truth. */
int32_t fw_send_message(int32_t sim, const void *bytes, int32_t size, int32_t reliable);

/* Takes the next message, as fw_poll_packet does a packet. With 16 MB that wait, the connection ends. */
int32_t fw_poll_message(int32_t sim, void *bytes, int32_t capacity);

typedef struct {
	int32_t player; /* the id of its character, or 0 while it has none */
	int32_t joined; /* a truth: it has had the server's state */
	double round_trip, lead, corrections, late_inputs, bytes_sent, bytes_received;
} fw_client_stats;

int32_t fw_client_status(int32_t sim, fw_client_stats *stats);

/* ---- Hosting a match ---- */

/* Zeros and nulls are the defaults. docs/serving.md explains them. */
typedef struct {
	const char *token;             /* what clients must show: 16 characters or more. Only loopback can do without */
	const char *certificate, *key; /* in PEM. Beyond loopback they are needed, unless a proxy ends TLS */
	const char *origins;           /* of the pages that may join, with spaces between */
	int32_t behind_proxy;          /* a truth */
	int32_t model;                 /* FW_ROLLBACK or FW_SAVED_MOVES */
	int32_t max_players;           /* 256 */
	int32_t max_in_view;           /* 128 */
	double tick_rate, snapshot_rate; /* 60 and 20 a second */
	double reconnect_window;         /* how long a character waits for a player who has dropped: 60 s. Below 0 is not at all */
} fw_host_options;

/* Makes a sim that serves a match at HOST:PORT, where port 0 takes a free one. Each player gets a character of
 * the set. The options may be null. Call fw_update at least once a tick: it follows the wall clock, and what is
 * read afterwards is as the latest tick left it. Clients fetch any other set that fw_join or fw_swap_set is given. */
int32_t fw_host(const char *address, int32_t level, int32_t set, int32_t axes, const fw_host_options *options);

/* The address for clients. */
int32_t fw_host_url(int32_t sim, char *text, int32_t capacity);

enum {
	FW_PLAYER_JOINED,
	FW_PLAYER_RETURNED, /* after a drop, in which messages may have been lost */
	FW_PLAYER_LEFT,     /* for good, with the character. The bytes are the reason, as text with no zero */
	FW_PLAYER_MESSAGE   /* the bytes are the message */
};

typedef struct {
	int32_t kind;
	int32_t player;    /* from 1, and never used twice */
	int32_t character; /* the player's, or 0 */
	int32_t size;      /* of the bytes, up to FW_MAX_MESSAGE */
} fw_host_event;

/* Takes the oldest event of the players, and returns 1, or 0 if there is none. If its bytes do not fit, that is an
 * error: the event is filled in, and stays. With 16 MB that wait, a player who sends more is turned out. */
int32_t fw_poll_host(int32_t sim, fw_host_event *event, void *bytes, int32_t capacity);

#define FW_EVERYONE 0

/* Sends a message to a player, which gives FW_ERROR_DISCONNECTED while they are away; or to all who are here. */
int32_t fw_send_to(int32_t sim, int32_t player, const void *bytes, int32_t size, int32_t reliable);

/* Gives a player another character, or with 0 none. The one that they had stays. */
int32_t fw_control(int32_t sim, int32_t player, int32_t id);

/* Turns a player out before the next tick, and tells them the reason. */
int32_t fw_kick(int32_t sim, int32_t player, const char *reason);

/* ---- The host's own physics ---- */

/* A ray has only time, center and delta, and a point has only time and center. */
typedef struct {
	double time;              /* since the match began. A client asks about the past when it is corrected */
	double center[3], up[3];  /* of a capsule; up is along its axis */
	double radius, half_height; /* from the centre to a tip */
	double delta[3];          /* the motion */
} fw_query;

typedef struct {
	double point[3];  /* on the surface */
	double normal[3]; /* from the surface towards the capsule */
	double face[3];   /* the face's own normal, which differs at an edge. It may stay zero */
	double fraction;  /* of a sweep or a ray: how much of delta is made at the touch, with no gap left */
	double depth;     /* of an overlap, or of a sweep that starts in one */
	int32_t tag;      /* a name, for the set's surfaces; or 0 */
	int32_t reserved;
} fw_contact;

typedef struct {
	double center[3], half_size[3], rotation[4]; /* a box. A zero rotation is none */
	int32_t tag;   /* a name */
	int32_t water; /* a truth */
} fw_volume;

/* Each fills in up to capacity results, which start as zeros, and returns how many. One that has NaN, or no
 * normal, is dropped. They are called only within a call on a sim, on that thread, and must return: no longjmp,
 * and no exception. Any may be null. A box or a cylinder is asked about as a capsule around it. */
typedef struct {
	void *context;
	int32_t (*sweep)(void *context, const fw_query *query, fw_contact *first, int32_t capacity);
	int32_t (*ray)(void *context, const fw_query *query, fw_contact *first, int32_t capacity);
	int32_t (*overlap)(void *context, const fw_query *query, fw_contact *contacts, int32_t capacity);
	int32_t (*volumes)(void *context, const fw_query *point, fw_volume *volumes, int32_t capacity);
} fw_physics;

/* Makes a level that is another, or with 0 an empty one, and the host's physics besides. The struct is copied, and
 * its context must last as long as the level and its sims. Characters and rigid bodies meet it. Online, the
 * server and each client need it, and agree only as far as its answers do. */
int32_t fw_level_with_physics(int32_t level, int32_t axes, const fw_physics *physics);

/* The name of a text, for a tag. */
int32_t fw_name_of(const char *text);

#ifdef __cplusplus
}
#endif
#endif
