/* Reads Wavefront OBJ. Each `o` statement starts an object. Groups mostly sort one surface by
 * material, so a group is an object only if its name has a suffix such as "-col". */
#include <string.h>

#include <retick/decimal.h>

#include "tools/import/names.h"
#include "tools/import/polygon.h"
#include "tools/import/tinyobj.h"

#define BLANKS " \t"

/* Faces wait for the end of the file, since they may name vertices that come after them. */
typedef struct obj_face {
    mesh *owner;
    size_t first, count; /* in `corners` */
    size_t end;          /* of its line in the text */
    uint8_t material;
} obj_face;

typedef struct obj_reader {
    import_job *job;
    model *file;
    const char *text; /* as it was read */
    LIST(xyz) vertices;
    LIST(int64_t) corners; /* vertices, from 0 */
    LIST(obj_face) faces;
    const char *object_name, *group_name; /* the group's is null unless it is an object */
    mesh *object_mesh, *group_mesh;       /* each is made for its first face */
    uint8_t material;
    bool failed;
} obj_reader;

/* The number of the line that holds a byte. */
static size_t line_at(const obj_reader *reader, size_t offset) {
    size_t line = 1;
    for (const char *c = reader->text; c < reader->text + offset; c++) {
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
    return line;
}

/* tinyobjloader reads what is not a number as 0, and would misread a file without a word. */
static bool check_vertex(const obj_reader *reader, const char *word, size_t offset) {
    for (int i = 0; i < 3; i++) {
        word += strspn(word, BLANKS);
        size_t length = strcspn(word, BLANKS "\r\n");
        int64_t value = 0;
        if (length == 0) {
            return job_fail(reader->job, "line %zu: a vertex needs three numbers",
                            line_at(reader, offset));
        }
        if (rtk_decimal_parse(word, length, 0, &value) == RTK_BAD_NUMBER) {
            bool has_comma = memchr(word, ',', length) != NULL;
            return job_fail(reader->job, "line %zu: the coordinate '%.*s' is not a number%s",
                            line_at(reader, offset), length < 40 ? (int)length : 40, word,
                            has_comma ? "; write a decimal point, as in 0.5" : " (NaN)");
        }
        word += length;
    }
    return true;
}

static bool starts_with_word(const char *line, const char *word) {
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && (line[length] == ' ' || line[length] == '\t');
}

/* Blanks out each backslash that ends a line, with the line's end. Returns the joined length. */
static size_t join_continued(char *line) {
    size_t length = strcspn(line, "\r\n");
    while (length > 0 && line[length - 1] == '\\' && line[length] != '\0') {
        memset(line + length - 1, ' ', strncmp(line + length, "\r\n", 2) == 0 ? 3 : 2);
        length += strcspn(line + length, "\r\n");
    }
    return length;
}

/* Does in place what tinyobjloader leaves undone: a byte order mark, lines that are continued,
 * comments after a face, and the check of numbers. */
static bool prepare(const obj_reader *reader, char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        memset(text, ' ', 3);
    }
    for (char *line = text; *(line += strspn(line, BLANKS "\r\n")) != '\0';) {
        bool is_vertex = starts_with_word(line, "v");
        bool is_face = starts_with_word(line, "f");
        size_t length = is_vertex || is_face ? join_continued(line) : strcspn(line, "\r\n");
        char *comment = is_face ? memchr(line, '#', length) : NULL;
        if (comment != NULL) {
            memset(comment, ' ', (size_t)(line + length - comment));
        }
        if (is_vertex && !check_vertex(reader, line + 1, (size_t)(line - text))) {
            return false;
        }
        job_warn(reader->job, "left out points, lines, curves and curved surfaces",
                 starts_with_word(line, "p") || starts_with_word(line, "l") ||
                     starts_with_word(line, "curv") || starts_with_word(line, "surf"),
                 "");
        line += length;
    }
    return true;
}

static const char *trimmed(import_job *job, const char *name) {
    name += strspn(name, BLANKS);
    size_t length = strlen(name);
    while (length > 0 && strchr(BLANKS, name[length - 1]) != NULL) {
        length--;
    }
    return job_format(job, "%.*s", (int)length, name);
}

static void on_vertex(void *context, double x, double y, double z) {
    obj_reader *reader = context;
    LIST_ADD(reader->job, &reader->vertices, ((xyz){x, y, z}));
}

static mesh *present_mesh(obj_reader *reader) {
    bool in_group = reader->group_name != NULL;
    mesh **present = in_group ? &reader->group_mesh : &reader->object_mesh;
    if (*present == NULL) {
        *present = mesh_create(reader->job, in_group ? reader->group_name : reader->object_name);
        reader->failed |= !model_add_object(reader->job, reader->file, lone_object(*present));
    }
    return *present;
}

static void on_face(void *context, const int *vertices, size_t count, size_t end) {
    obj_reader *reader = context;
    if (count < 3) {
        job_warn(reader->job, "dropped faces with fewer than three corners", 1,
                 reader->object_name);
        return;
    }
    reader->failed = reader->failed || !model_reserve(reader->job, reader->file, count - 2);
    if (reader->failed) {
        return;
    }
    obj_face added = {present_mesh(reader), reader->corners.count, count, end, reader->material};
    LIST_ADD(reader->job, &reader->faces, added);
    for (size_t i = 0; i < count; i++) {
        int64_t index = vertices[i] + (vertices[i] < 0 ? (int64_t)reader->vertices.count : -1);
        LIST_ADD(reader->job, &reader->corners, index);
    }
}

static void on_object(void *context, const char *name) {
    obj_reader *reader = context;
    reader->object_name = trimmed(reader->job, name);
    reader->object_mesh = NULL;
    reader->group_name = NULL;
}

static void on_group(void *context, const char *name) {
    obj_reader *reader = context;
    reader->group_name = suffix_of(name) != SUFFIX_NONE ? trimmed(reader->job, name) : NULL;
    reader->group_mesh = NULL;
}

static void on_material(void *context, const char *name) {
    obj_reader *reader = context;
    name = trimmed(reader->job, name);
    for (size_t i = 0; i < reader->file->materials.count; i++) {
        if (strcmp(reader->file->materials.items[i].name, name) == 0) {
            reader->material = (uint8_t)i;
            return;
        }
    }
    reader->material = model_add_material(reader->job, reader->file, name, NULL);
}

static bool add_face(const obj_reader *reader, const obj_face *given, polygon_corner *corners) {
    if (given->count > MOST_CORNERS) {
        return job_fail(reader->job, "line %zu: a face has at most %d corners",
                        line_at(reader, given->end - 1), MOST_CORNERS);
    }
    for (size_t i = 0; i < given->count; i++) {
        int64_t index = reader->corners.items[given->first + i];
        if (index < 0 || (uint64_t)index >= reader->vertices.count) {
            return job_fail(reader->job,
                            "line %zu: the index of corner %zu names none of the %zu vertices",
                            line_at(reader, given->end - 1), i + 1, reader->vertices.count);
        }
        corners[i].position = reader->vertices.items[index];
    }
    mesh_add_polygon(reader->job, given->owner, corners, given->count, given->material);
    return true;
}

bool read_obj(import_job *job, byte_span source, model *file) {
    if (memchr(source.bytes, '\0', source.size) != NULL) {
        return job_fail(job, "this is not OBJ text in ASCII or UTF-8");
    }
    obj_reader reader = {
        .job = job, .file = file, .text = (const char *)source.bytes, .object_name = ""};
    char *text = job_allocate(job, source.size + 1, 1);
    memcpy(text, source.bytes, source.size);
    if (!prepare(&reader, text)) {
        return false;
    }
    obj_listener listener = {&reader, on_vertex, on_face, on_object, on_group, on_material};
    if (!obj_parse(text, source.size, &listener)) {
        cli_require(NULL);
    }
    polygon_corner *corners = job_allocate(job, MOST_CORNERS, sizeof *corners);
    for (size_t i = 0; !reader.failed && i < reader.faces.count; i++) {
        reader.failed = !add_face(&reader, &reader.faces.items[i], corners);
    }
    return !reader.failed;
}
