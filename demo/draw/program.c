#include <stdio.h>

#include "demo/draw/gl.h"

static void attach(GLuint program, GLenum stage, struct asset source) {
    const GLchar *parts[] = {(const GLchar *)asset_common_glsl.bytes, (const GLchar *)source.bytes};
    const GLint lengths[] = {(GLint)asset_common_glsl.size, (GLint)source.size};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, lengths);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_create(struct asset vertex, struct asset fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked == GL_FALSE ? 0 : program;
}
