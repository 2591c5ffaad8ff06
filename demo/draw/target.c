/* The framebuffers: one for shadows, and a multisampled one that is resolved into the window. */
#include "demo/draw/gl.h"

GLuint texture_create(GLenum unit) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static GLuint framebuffer_create(void) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

GLuint shadow_target_create(GLenum unit, GLsizei side) {
    GLuint depth = texture_create(unit);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    GLuint framebuffer = framebuffer_create();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return framebuffer;
}

static GLuint attach_renderbuffer(GLenum attachment) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

struct scene_target scene_target_create(GLsizei samples) {
    struct scene_target target = {.samples = samples};
    target.resolved = framebuffer_create();
    target.resolved_color = attach_renderbuffer(GL_COLOR_ATTACHMENT0);
    target.drawn = framebuffer_create();
    target.color = attach_renderbuffer(GL_COLOR_ATTACHMENT0);
    target.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT);
    return target;
}

static void give_storage(const struct scene_target *target, GLuint renderbuffer, GLsizei samples,
                         GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
}

void scene_target_begin(struct scene_target *target, GLsizei width, GLsizei height) {
    if (width != target->width || height != target->height) {
        target->width = width;
        target->height = height;
        give_storage(target, target->color, target->samples, GL_RGBA8);
        give_storage(target, target->depth, target->samples, GL_DEPTH_COMPONENT24);
        give_storage(target, target->resolved_color, 0, GL_RGBA8);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void copy(const struct scene_target *target, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* In two steps, as samples may only be resolved into the same format, and the window's is unknown.
 */
void scene_target_end(const struct scene_target *target) {
    copy(target, target->drawn, target->resolved);
    copy(target, target->resolved, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
