/* The OpenGL objects that the renderer is made of. Unless destroyed, they last as long as the
 * context. */
#ifndef DEMO_DRAW_GL_H
#define DEMO_DRAW_GL_H

#include <epoxy/gl.h>

#include "demo/assets/assets.h"
#include "demo/draw/shot.h"

/* Geometry, with a buffer for its instances. */
struct mesh {
    GLuint layout;
    GLuint indices, vertices, instances; /* buffers */
    GLsizei index_count;
};

struct mesh mesh_create_solid(enum mesh_kind kind);
struct mesh mesh_create_baked(const rtk_baked *baked);
struct mesh mesh_create_quad(void);
void mesh_destroy(const struct mesh *mesh);
void mesh_upload(const struct mesh *mesh, const struct list *instances, size_t instance_size);
void mesh_draw(const struct mesh *mesh, size_t instance_count);

/* Where shots are drawn, with several samples to a pixel. */
struct scene_target {
    GLuint drawn, resolved;              /* framebuffers */
    GLuint color, depth, resolved_color; /* renderbuffers */
    GLsizei width, height, samples;
};

struct scene_target scene_target_create(GLsizei samples);

/* Binds and clears it. */
void scene_target_begin(struct scene_target *target, GLsizei width, GLsizei height);

/* Copies it to the window, and binds that. */
void scene_target_end(const struct scene_target *target);

/* These leave their texture bound to the unit. The second returns a framebuffer. */
GLuint texture_create(GLenum unit);
GLuint shadow_target_create(GLenum unit, GLsizei side);

/* Both stages start with common.glsl. Returns 0, and logs why, if they do not compile. */
GLuint program_create(struct asset vertex, struct asset fragment);

#endif
