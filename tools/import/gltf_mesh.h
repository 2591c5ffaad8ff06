/* The triangles of a glTF mesh. */
#ifndef RETICK_TOOLS_IMPORT_GLTF_MESH_H
#define RETICK_TOOLS_IMPORT_GLTF_MESH_H

#include "tools/import/model.h"
#include "tools/import/tinygltf.h"

/* `materials` gives the model's index for each of the file's `material_count`. */
bool read_gltf_mesh(import_job *job, const gltf *source, int index, const uint8_t *materials,
                    size_t material_count, model *file, mesh *into);

#endif
