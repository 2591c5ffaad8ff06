/* For each shot: shadows, opaque solids, the sky and clear solids. Then the canvas. */
#include "demo/draw/renderer.h"

#include <stdlib.h>

#include "demo/draw/gl.h"
#include "demo/draw/models.h"
#include "tools/cli/failure.h"

enum {
    SAMPLES = 4,
    SHADOW_SIDE = 2048,
    SIMPLE_SHADOW_SIDE = 512,
    SHADOW_UNIT = 0,
    FONT_UNIT = 1
};

struct renderer {
    GLuint shadow_program, solid_program, sky_program, canvas_program;
    struct scene_target scene_target;
    GLuint shadow_target;
    GLsizei shadow_side;
    GLuint empty_layout;
    struct mesh solids[MESH_KINDS];
    struct models models;
    struct mesh quad;
    uint32_t glyphs; /* in the font's texture */
    int draw_calls;
};

struct renderer *renderer_create(bool simple) {
    struct renderer *renderer = cli_allocate(1, sizeof *renderer);
    renderer->shadow_program = program_create(asset_solid_vert, asset_shadow_frag);
    renderer->solid_program = program_create(asset_solid_vert, asset_solid_frag);
    renderer->sky_program = program_create(asset_sky_vert, asset_sky_frag);
    renderer->canvas_program = program_create(asset_canvas_vert, asset_canvas_frag);
    if (renderer->shadow_program == 0 || renderer->solid_program == 0 ||
        renderer->sky_program == 0 || renderer->canvas_program == 0) {
        free(renderer);
        return NULL;
    }
    for (enum mesh_kind kind = MESH_BOX; kind < MESH_KINDS; kind++) {
        renderer->solids[kind] = mesh_create_solid(kind);
    }
    renderer->quad = mesh_create_quad();
    renderer->scene_target = scene_target_create(simple ? 0 : SAMPLES);
    renderer->shadow_side = simple ? SIMPLE_SHADOW_SIDE : SHADOW_SIDE;
    renderer->shadow_target = shadow_target_create(SHADOW_UNIT, renderer->shadow_side);
    glGenVertexArrays(1, &renderer->empty_layout);
    texture_create(FONT_UNIT);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    glClearColor(0.08F, 0.09F, 0.19F, 1);
    return renderer;
}

void renderer_destroy(struct renderer *renderer) {
    if (renderer != NULL) {
        models_free(&renderer->models);
    }
    free(renderer);
}

static void set_matrix(GLuint program, const char *name, mat4s matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.raw[0]);
}

static void set_vector(GLuint program, const char *name, vec3s vector) {
    glUniform3fv(glGetUniformLocation(program, name), 1, vector.raw);
}

static void set_number(GLuint program, const char *name, float number) {
    glUniform1f(glGetUniformLocation(program, name), number);
}

static vec3s to_sun(void) {
    return glms_vec3_normalize(xyz(-0.42F, 1, 0.3F));
}

static mat4s sun_view(const struct shot *shot) {
    float reach = shot->shadow_reach;
    vec3s target = shot->shadow_center;
    return glms_mat4_mul(glms_ortho(-reach, reach, -reach, reach, -2 * reach, 2 * reach),
                         glms_lookat(glms_vec3_add(target, to_sun()), target, xyz(0, 0, -1)));
}

static void upload_batches(struct renderer *renderer, const struct batches *batches) {
    for (int kind = 0; kind < MESH_KINDS; kind++) {
        if (batches->of_kind[kind].count > 0) {
            mesh_upload(&renderer->solids[kind], &batches->of_kind[kind], sizeof(struct solid));
        }
    }
    models_upload(&renderer->models, &batches->baked);
}

/* With the program that is in use. */
static void draw_batches(struct renderer *renderer, GLuint program, const struct batches *batches) {
    GLint mesh_kind = glGetUniformLocation(program, "mesh_kind");
    for (int kind = 0; kind < MESH_KINDS; kind++) {
        if (batches->of_kind[kind].count > 0) {
            glUniform1i(mesh_kind, kind);
            mesh_draw(&renderer->solids[kind], batches->of_kind[kind].count);
            renderer->draw_calls++;
        }
    }
    glUniform1i(mesh_kind, MESH_BAKED);
    renderer->draw_calls += models_draw(&renderer->models);
}

static void draw_shadows(struct renderer *renderer, const struct shot *shot) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_side, renderer->shadow_side);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->shadow_program);
    set_matrix(renderer->shadow_program, "to_clip", sun_view(shot));
    draw_batches(renderer, renderer->shadow_program, &shot->opaque);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->scene_target.drawn);
}

static void use_solid_program(const struct renderer *renderer, const struct shot *shot) {
    GLuint program = renderer->solid_program;
    glUseProgram(program);
    set_matrix(program, "to_clip", shot->to_clip);
    set_matrix(program, "to_shadow", sun_view(shot));
    set_vector(program, "to_sun", to_sun());
    set_vector(program, "eye", shot->eye);
    set_number(program, "shadow_texel", 2 * shot->shadow_reach / (float)renderer->shadow_side);
    set_number(program, "mist_level", shot->mist_level);
}

static void draw_sky(struct renderer *renderer, const struct shot *shot) {
    glUseProgram(renderer->sky_program);
    set_matrix(renderer->sky_program, "from_clip", glms_mat4_inv(shot->to_clip));
    set_vector(renderer->sky_program, "eye", shot->eye);
    glBindVertexArray(renderer->empty_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    renderer->draw_calls++;
}

static void set_viewport(const struct canvas *canvas, struct rect area) {
    float from_bottom = canvas->bounds.height - area.y - area.height;
    glViewport((GLint)roundf(area.x * canvas->scale), (GLint)roundf(from_bottom * canvas->scale),
               (GLsizei)roundf(area.width * canvas->scale),
               (GLsizei)roundf(area.height * canvas->scale));
}

static void draw_shot(struct renderer *renderer, const struct shot *shot,
                      const struct canvas *canvas) {
    upload_batches(renderer, &shot->opaque);
    draw_shadows(renderer, shot);
    set_viewport(canvas, shot->area);
    use_solid_program(renderer, shot);
    draw_batches(renderer, renderer->solid_program, &shot->opaque);
    draw_sky(renderer, shot);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glUseProgram(renderer->solid_program);
    upload_batches(renderer, &shot->clear);
    draw_batches(renderer, renderer->solid_program, &shot->clear);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw_canvas(struct renderer *renderer, const struct canvas *canvas) {
    GLuint program = renderer->canvas_program;
    set_viewport(canvas, canvas->bounds);
    glUseProgram(program);
    set_vector(program, "canvas", xyz(canvas->bounds.width, canvas->bounds.height, canvas->scale));
    glUniform1i(glGetUniformLocation(program, "font"), FONT_UNIT);
    glEnable(GL_BLEND);
    mesh_upload(&renderer->quad, &canvas->quads, sizeof(struct quad));
    mesh_draw(&renderer->quad, canvas->quads.count);
    glDisable(GL_BLEND);
    renderer->draw_calls++;
}

static void update_font(struct renderer *renderer, const struct font *font) {
    if (renderer->glyphs != font->made) {
        renderer->glyphs = font->made;
        glActiveTexture(GL_TEXTURE0 + FONT_UNIT);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_SIDE, FONT_ATLAS_SIDE, 0, GL_RED,
                     GL_UNSIGNED_BYTE, font->atlas);
    }
}

int renderer_draw(struct renderer *renderer, const struct draw_list *draw_list) {
    renderer->draw_calls = 0;
    scene_target_begin(&renderer->scene_target, draw_list->canvas.pixel_width,
                       draw_list->canvas.pixel_height);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    for (int i = 0; i < draw_list->shot_count; i++) {
        draw_shot(renderer, &draw_list->shots[i], &draw_list->canvas);
    }
    models_drop_unused(&renderer->models);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    scene_target_end(&renderer->scene_target);
    update_font(renderer, draw_list->canvas.font);
    draw_canvas(renderer, &draw_list->canvas);
    return renderer->draw_calls;
}
