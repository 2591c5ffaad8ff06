/* A cube, a sphere that stretches into a capsule, a cylinder, baked geometry and a quad. */
#include <retick/mesh.h>

#include "demo/draw/canvas.h"
#include "demo/draw/gl.h"

enum {
    FINE_SLICES = 28,
    COARSE_SLICES = 12,
    CYLINDER_SLICES = 48
};

/* On a round mesh, `corner` is the centre of the vertex's cap. */
struct vertex {
    vec3s corner;
    vec3s normal;
    uint32_t material;
};

struct geometry {
    struct list vertices;
    struct list indices;
};

static void add_vertex(struct geometry *geometry, vec3s corner, vec3s normal) {
    list_append(&geometry->vertices, &(struct vertex){corner, normal, 0}, sizeof(struct vertex));
}

/* Two triangles, between two vertices from `first` on and two from `second` on. */
static void add_face(struct geometry *geometry, int first, int second) {
    const int corners[] = {first, first + 1, second, second, first + 1, second + 1};
    for (size_t i = 0; i < sizeof corners / sizeof corners[0]; i++) {
        list_append(&geometry->indices, &(GLuint){(GLuint)corners[i]}, sizeof(GLuint));
    }
}

static void build_box(struct geometry *geometry) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        float side = face % 2 == 0 ? 1 : -1;
        vec3s normal = glms_vec3_zero();
        normal.raw[axis] = side;
        for (int i = 0; i < 4; i++) {
            vec3s corner = normal;
            corner.raw[(axis + 1) % 3] = i % 2 == 0 ? -side : side;
            corner.raw[(axis + 2) % 3] = i < 2 ? -1 : 1;
            add_vertex(geometry, corner, normal);
        }
        add_face(geometry, 4 * face, 4 * face + 2);
    }
}

/* The equator is there twice, once for each cap. */
static void build_round(struct geometry *geometry, int slices) {
    int rings_in_cap = slices / 4 + 1;
    float step = 2 * GLM_PIf / (float)slices;
    for (int ring = 0; ring < 2 * rings_in_cap; ring++) {
        bool upper = ring < rings_in_cap;
        float down = step * (float)(upper ? ring : ring - 1);
        for (int slice = 0; slice <= slices; slice++) {
            float around = step * (float)slice;
            add_vertex(geometry, xyz(0, upper ? 1 : -1, 0),
                       xyz(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)));
            if (ring > 0 && slice < slices) {
                add_face(geometry, (ring - 1) * (slices + 1) + slice, ring * (slices + 1) + slice);
            }
        }
    }
}

/* Three bands, each between two rings: the top, the side and the bottom. */
static void build_cylinder(struct geometry *geometry) {
    static const struct {
        float radius, height, up;
    } rings[] = {{0, 1, 1}, {1, 1, 1}, {1, 1, 0}, {1, -1, 0}, {1, -1, -1}, {0, -1, -1}};
    const int width = CYLINDER_SLICES + 1;
    for (int ring = 0; ring < (int)(sizeof rings / sizeof rings[0]); ring++) {
        for (int slice = 0; slice < width; slice++) {
            float around = 2 * GLM_PIf * (float)slice / CYLINDER_SLICES;
            vec3s spoke = xyz(cosf(around), 0, sinf(around));
            add_vertex(geometry,
                       glms_vec3_muladds(spoke, rings[ring].radius, xyz(0, rings[ring].height, 0)),
                       rings[ring].up == 0 ? spoke : xyz(0, rings[ring].up, 0));
            if (ring % 2 == 1 && slice < CYLINDER_SLICES) {
                add_face(geometry, (ring - 1) * width + slice, ring * width + slice);
            }
        }
    }
}

/* Each triangle has vertices of its own, so that it looks as flat as it is. */
static void add_triangle(struct geometry *geometry, const rtk_triangle *triangle) {
    vec3s corners[3] = {to_vec3(triangle->corners[0]), to_vec3(triangle->corners[1]),
                        to_vec3(triangle->corners[2])};
    vec3s area = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                 glms_vec3_sub(corners[2], corners[0]));
    for (int i = 0; i < 3; i++) {
        struct vertex added = {corners[i], area, triangle->material.number};
        list_append(&geometry->indices, &(GLuint){(GLuint)geometry->vertices.count},
                    sizeof(GLuint));
        list_append(&geometry->vertices, &added, sizeof added);
    }
}

static GLuint buffer_create(GLenum target, const struct list *list, size_t item_size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)(list->count * item_size), list->items, GL_STATIC_DRAW);
    return buffer;
}

/* Describes an attribute of the bound buffer: so many floats, or with 0 one whole number. */
static void attribute(GLuint location, GLint floats, size_t stride, size_t offset, GLuint divisor) {
    const void *start = (const void *)offset; /* NOLINT(performance-no-int-to-ptr): OpenGL's way */
    if (floats == 0) {
        glVertexAttribIPointer(location, 1, GL_UNSIGNED_INT, (GLsizei)stride, start);
    } else {
        glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, start);
    }
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

/* Frees the geometry, and leaves the buffer of instances bound. */
static struct mesh mesh_create(struct geometry *geometry) {
    struct mesh mesh = {.index_count = (GLsizei)geometry->indices.count};
    glGenVertexArrays(1, &mesh.layout);
    glBindVertexArray(mesh.layout);
    mesh.indices = buffer_create(GL_ELEMENT_ARRAY_BUFFER, &geometry->indices, sizeof(GLuint));
    mesh.vertices = buffer_create(GL_ARRAY_BUFFER, &geometry->vertices, sizeof(struct vertex));
    attribute(0, 3, sizeof(struct vertex), offsetof(struct vertex, corner), 0);
    attribute(1, 3, sizeof(struct vertex), offsetof(struct vertex, normal), 0);
    attribute(7, 0, sizeof(struct vertex), offsetof(struct vertex, material), 0);
    mesh.instances = buffer_create(GL_ARRAY_BUFFER, &(struct list){0}, 0);
    list_free(&geometry->vertices);
    list_free(&geometry->indices);
    return mesh;
}

static struct mesh mesh_for_solids(struct geometry *geometry) {
    struct mesh mesh = mesh_create(geometry);
    attribute(2, 4, sizeof(struct solid), offsetof(struct solid, rotation), 1);
    attribute(3, 3, sizeof(struct solid), offsetof(struct solid, position), 1);
    attribute(4, 3, sizeof(struct solid), offsetof(struct solid, size), 1);
    attribute(5, 0, sizeof(struct solid), offsetof(struct solid, color), 1);
    attribute(6, 0, sizeof(struct solid), offsetof(struct solid, pattern), 1);
    return mesh;
}

struct mesh mesh_create_solid(enum mesh_kind kind) {
    struct geometry geometry = {0};
    if (kind == MESH_BOX) {
        build_box(&geometry);
    } else if (kind == MESH_CYLINDER) {
        build_cylinder(&geometry);
    } else {
        build_round(&geometry, kind == MESH_ROUND ? FINE_SLICES : COARSE_SLICES);
    }
    return mesh_for_solids(&geometry);
}

struct mesh mesh_create_baked(const rtk_baked *baked) {
    struct geometry geometry = {0};
    uint32_t count = rtk_baked_triangle_count(baked);
    for (uint32_t part = 0; part < count; part++) {
        rtk_triangle triangle;
        if (rtk_baked_get_triangle(baked, part, &triangle) == RTK_OK) {
            add_triangle(&geometry, &triangle);
        }
    }
    return mesh_for_solids(&geometry);
}

struct mesh mesh_create_quad(void) {
    struct geometry geometry = {0};
    for (int i = 0; i < 4; i++) {
        add_vertex(&geometry, xyz(i % 2 == 0 ? -1 : 1, i < 2 ? -1 : 1, 0), xyz(0, 0, 1));
    }
    add_face(&geometry, 0, 2);
    struct mesh mesh = mesh_create(&geometry);
    attribute(2, 4, sizeof(struct quad), offsetof(struct quad, center), 1);
    attribute(3, 4, sizeof(struct quad), offsetof(struct quad, axis), 1);
    attribute(4, 4, sizeof(struct quad), offsetof(struct quad, atlas), 1);
    attribute(5, 0, sizeof(struct quad), offsetof(struct quad, color), 1);
    return mesh;
}

void mesh_destroy(const struct mesh *mesh) {
    const GLuint buffers[] = {mesh->indices, mesh->vertices, mesh->instances};
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(sizeof buffers / sizeof buffers[0], buffers);
}

void mesh_upload(const struct mesh *mesh, const struct list *instances, size_t instance_size) {
    glBindBuffer(GL_ARRAY_BUFFER, mesh->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(instances->count * instance_size), instances->items,
                 GL_STREAM_DRAW);
}

void mesh_draw(const struct mesh *mesh, size_t instance_count) {
    glBindVertexArray(mesh->layout);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)instance_count);
}
