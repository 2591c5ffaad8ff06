/* What the manual's fragments of C take for granted. check.py puts this before each one, with
 * PAGE_ and its page's name defined. */
#include <stdio.h>

#include <retick/enet.h>
#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/net.h>
#include <retick/secure.h>
#include <retick/webrtc.h>

extern rtk_world *world;
extern rtk_timeline *timeline;
extern rtk_view *view;
extern rtk_host *host;
extern rtk_client *client;
extern rtk_seat seat;
extern uint64_t now_us;

extern const struct { bool jump, fire; } * input;

#if defined(PAGE_CHARACTERS)
extern rtk_vec3 spawn, stick;
extern struct { rtk_id hero; } * game;

#elif defined(PAGE_GETTING_STARTED)
extern rtk_id ball;

#elif defined(PAGE_JOINTS)
extern rtk_id wall, leaf;
extern rtk_vec3 corner;

#elif defined(PAGE_MIGRATION)
extern rtk_host_def host_def;
void handle_host_events(rtk_host *running);

#elif defined(PAGE_NETWORKING)
extern rtk_host_def host_def;
extern rtk_client_def client_def;
extern rtk_vec3 stick;
extern const rtk_net_event *event;
typedef struct account {
    rtk_seat seat;
} account;
const account *find_account(const uint8_t *token, uint32_t size);

#elif defined(PAGE_NUMBERS)
#define PURPOSE_LOOT 1
extern rtk_vec3 position;
extern uint64_t match_seed;

#elif defined(PAGE_QUERIES)
extern rtk_id shooter;
extern rtk_vec3 muzzle, aim;
extern rtk_wide kick;

#elif defined(PAGE_RAGDOLLS)
extern rtk_ragdoll doll;
extern rtk_pose animated[RTK_HUMANOID_BONES], animated_before[RTK_HUMANOID_BONES];
extern fix16_t limpness;

#elif defined(PAGE_RECIPES)
enum {
    TRAIL_FRAMES = 16,
    SCENERY = 1,
    RED_TEAM = 2,
    BLUE_TEAM = 4
};
extern rtk_id platform, hero, crate, target, bullet;
extern rtk_vec3 spawn, aim, blow;
extern uint64_t frame_number, frames_behind;
extern struct {
    rtk_id grip;
    rtk_ragdoll doll;
    rtk_vec3 trail[TRAIL_FRAMES];
    int32_t score;
} * game;

#elif defined(PAGE_TRANSPORTS) || defined(PAGE_WEBRTC)
extern rtk_host_def host_def;
extern rtk_client_def client_def;

#elif defined(PAGE_VEHICLES)
extern rtk_vec3 spawn, stick;
extern struct { rtk_id car; } * game;

#elif defined(PAGE_ROLLBACK)
#define SEATS 2
typedef struct stick stick;
typedef struct match {
    rtk_id balls[SEATS];
} match;
rtk_id spawn_ball(rtk_world *world, rtk_seat seat);
rtk_wide3 drive(const stick *input);

#elif defined(PAGE_SCENES)
extern rtk_scene *scene;
extern rtk_error error;

#elif defined(PAGE_SHAPES)
enum {
    ICE = 2
};
extern rtk_vec3 *points;
extern uint32_t *indices, point_count, index_count;
extern fix16_t *heights;
extern uint8_t *cells, *indices_into_materials;
extern rtk_mesh_def def;
extern rtk_baked *terrain;
extern rtk_cast_hit hit;
extern rtk_error error;
void play_skating_sound(void);

#elif defined(PAGE_STATE_MODE)
typedef struct game_state {
    int32_t scores[2];
} game_state;
extern rtk_host_def host_def;
extern rtk_client_def client_def;
extern const rtk_net_event *event;
extern rtk_body_def shot;
extern rtk_shape_def shape;
extern struct {
    rtk_id ball, shot;
    uint32_t ammunition;
} * player;
#endif
