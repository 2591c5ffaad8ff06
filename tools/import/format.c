#include "tools/import/format.h"

#include <string.h>

#include "tools/import/import.h"

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (uint8_t)letter;
}

int compare_words(const char *a, const char *b) {
    while (*a != '\0' && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return folded(*a) - folded(*b);
}

file_format format_of(const char *path) {
    static const struct {
        const char *ending;
        file_format format;
    } known[] = {{".scene", FORMAT_SCENE},
                 {".gltf", FORMAT_GLTF},
                 {".glb", FORMAT_GLTF},
                 {".obj", FORMAT_OBJ},
                 {".png", FORMAT_PNG}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < sizeof known / sizeof known[0]; i++) {
        if (compare_words(dot, known[i].ending) == 0) {
            return known[i].format;
        }
    }
    return FORMAT_UNKNOWN;
}

bool import_knows(const char *path) {
    return format_of(path) > FORMAT_SCENE;
}
