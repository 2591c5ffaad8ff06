/* For a build without the importer's libraries: it says why it cannot run. */
#include "tools/import/import.h"

bool import_level(const import_def *def, import_result *result, rtk_error *error) {
    (void)def;
    (void)result;
    *error = (rtk_error){.status = RTK_UNSUPPORTED,
                         .message = "this build has no importer, which needs tinygltf, "
                                    "tinyobjloader and libpng"};
    return false;
}

void import_free(import_result *result) {
    (void)result;
}
