#include "demo/draw/shot.h"

static const float FIELD_OF_VIEW = 0.6F;  /* radians, from top to bottom */
static const float NARROWEST = 1.35F;     /* the aspect below which the camera backs off */
static const float COARSE_BELOW = 0.012F; /* a sphere's radius over its distance */
static const float NEAR_PLANE = 0.03F;    /* of the camera's distance */
static const float FAR_PLANE = 40;
static const float SHADOW_REACH = 2; /* camera radii from its target */

static void empty(struct batches *batches) {
    const struct baked_solid *baked = batches->baked.items;
    for (size_t i = 0; i < batches->baked.count; i++) {
        rtk_baked_release(baked[i].geometry);
    }
    batches->baked.count = 0;
    for (int mesh = 0; mesh < MESH_KINDS; mesh++) {
        batches->of_kind[mesh].count = 0;
    }
}

void shot_begin(struct shot *shot, struct rect area, struct camera camera) {
    float aspect = area.width / area.height;
    float field = camera.field_of_view > 0 ? camera.field_of_view : FIELD_OF_VIEW;
    float distance = camera.radius / tanf(field / 2) * fmaxf(1, NARROWEST / aspect);
    vec3s back = xyz(sinf(camera.yaw) * cosf(camera.pitch), sinf(camera.pitch),
                     cosf(camera.yaw) * cosf(camera.pitch));
    shot->area = area;
    shot->camera = camera;
    shot->eye = glms_vec3_add(camera.target, glms_vec3_scale(back, distance));
    shot->to_clip =
        glms_mat4_mul(glms_perspective(field, aspect, distance * NEAR_PLANE, distance * FAR_PLANE),
                      glms_lookat(shot->eye, camera.target, xyz(0, 1, 0)));
    shot->shadow_center = camera.target;
    shot->shadow_reach = SHADOW_REACH * camera.radius;
    shot->mist_level = -2;
    empty(&shot->opaque);
    empty(&shot->clear);
}

void shot_center_on(struct shot *shot, struct rect part) {
    vec2s shift = glms_vec2_sub(rect_center(part), rect_center(shot->area));
    float zoom = fminf(part.width / NARROWEST, part.height) /
                 fminf(shot->area.width / NARROWEST, shot->area.height);
    mat4s lens = glms_translate_make(
        xyz(2 * shift.x / shot->area.width, -2 * shift.y / shot->area.height, 0));
    shot->to_clip = glms_mat4_mul(glms_scale(lens, xyz(zoom, zoom, 1)), shot->to_clip);
}

static enum mesh_kind mesh_for(const struct shot *shot, const struct solid *solid) {
    if (solid->size.z > 0) {
        return MESH_BOX;
    }
    bool small = solid->size.x < COARSE_BELOW * glms_vec3_distance(shot->eye, solid->position);
    return small ? MESH_COARSE_ROUND : MESH_ROUND;
}

static struct batches *batches_for(struct shot *shot, const struct solid *solid) {
    return (solid->color & 0xFF) == 0xFF ? &shot->opaque : &shot->clear;
}

void shot_add(struct shot *shot, struct solid solid) {
    list_append(&batches_for(shot, &solid)->of_kind[mesh_for(shot, &solid)], &solid, sizeof solid);
}

void shot_add_cylinder(struct shot *shot, struct solid solid) {
    list_append(&batches_for(shot, &solid)->of_kind[MESH_CYLINDER], &solid, sizeof solid);
}

void shot_add_baked(struct shot *shot, const rtk_baked *geometry, struct solid solid) {
    struct baked_solid added = {geometry, solid};
    rtk_baked_retain(geometry);
    list_append(&batches_for(shot, &solid)->baked, &added, sizeof added);
}

void shot_add_box(struct shot *shot, vec3s center, vec3s half, rgba color, enum pattern pattern) {
    shot_add(shot, (struct solid){glms_quat_identity(), center, half, color, pattern});
}

static void free_batches(struct batches *batches) {
    empty(batches);
    list_free(&batches->baked);
    for (int mesh = 0; mesh < MESH_KINDS; mesh++) {
        list_free(&batches->of_kind[mesh]);
    }
}

void shot_free(struct shot *shot) {
    free_batches(&shot->opaque);
    free_batches(&shot->clear);
}

bool shot_project(const struct shot *shot, vec3s point, vec2s *at) {
    vec4s clip = glms_mat4_mulv(shot->to_clip, glms_vec4(point, 1));
    if (clip.z < -clip.w) {
        return false;
    }
    *at = xy(shot->area.x + shot->area.width * (1 + clip.x / clip.w) / 2,
             shot->area.y + shot->area.height * (1 - clip.y / clip.w) / 2);
    return true;
}
