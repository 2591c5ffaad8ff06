#include "tools/import/tinygltf.h"

#include <cstdlib>
#include <cstring>
#include <new>

#include <tiny_gltf.h>

struct gltf {
    tinygltf::Model model;
    std::string failure;
    gltf_buffer_reader *reader = nullptr;
    void *context = nullptr;
};

namespace {

template <typename T> const T *find(const std::vector<T> &items, int index) {
    return static_cast<size_t>(index) < items.size() ? &items[static_cast<size_t>(index)] : nullptr;
}

const double *numbers(const std::vector<double> &items, size_t count) {
    return items.size() == count ? items.data() : nullptr;
}

int positions(const std::map<std::string, int> &attributes) {
    auto found = attributes.find("POSITION");
    return found != attributes.end() ? found->second : -1;
}

// tinygltf reads the buffers before the meshes and nodes, and the images after them.
bool is_buffer(const std::string & /*path*/, void *data) {
    const tinygltf::Model &model = static_cast<gltf *>(data)->model;
    return model.meshes.empty() && model.nodes.empty();
}

std::string same_path(const std::string &path, void * /*data*/) {
    return path;
}

bool read_buffer(std::vector<unsigned char> *out, std::string * /*failure*/,
                 const std::string & /*path*/, void *data) {
    const gltf *file = static_cast<gltf *>(data);
    size_t size = 0;
    uint8_t *bytes = file->reader(file->context, file->model.buffers.size(), &size);
    if (bytes == nullptr) {
        return false;
    }
    out->assign(bytes, bytes + size);
    std::free(bytes);
    return true;
}

bool skip_image(tinygltf::Image * /*image*/, int /*index*/, std::string * /*failure*/,
                std::string * /*warning*/, int /*width*/, int /*height*/,
                const unsigned char * /*bytes*/, int /*size*/, void * /*data*/) {
    return true;
}

bool load(gltf *file, const uint8_t *bytes, unsigned size) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({is_buffer, same_path, read_buffer, nullptr, file});
    loader.SetImageLoader(skip_image, nullptr);
    loader.SetStoreOriginalJSONForExtrasAndExtensions(true);
    std::string warnings;
    if (gltf_is_binary(bytes, size)) {
        return loader.LoadBinaryFromMemory(&file->model, &file->failure, &warnings, bytes, size,
                                           "");
    }
    return loader.LoadASCIIFromString(&file->model, &file->failure, &warnings,
                                      reinterpret_cast<const char *>(bytes), size, "");
}

} // namespace

bool gltf_is_binary(const uint8_t *bytes, size_t size) {
    return size >= 4 && std::memcmp(bytes, "glTF", 4) == 0;
}

gltf *gltf_open(const uint8_t *bytes, size_t size, gltf_buffer_reader *reader, void *context,
                gltf_summary *summary) {
    gltf *file = new (std::nothrow) gltf;
    if (file == nullptr) {
        return nullptr;
    }
    file->reader = reader;
    file->context = context;
    bool loaded = false;
    try {
        loaded = load(file, bytes, static_cast<unsigned>(size));
    } catch (const std::exception &exception) {
        file->failure = exception.what();
    }
    const tinygltf::Model &model = file->model;
    *summary = {loaded ? nullptr : file->failure.c_str(),
                model.asset.version.c_str(),
                model.extensions_json_string.c_str(),
                model.nodes.size(),
                model.meshes.size(),
                model.materials.size(),
                model.scenes.size(),
                model.defaultScene};
    return file;
}

void gltf_close(gltf *file) {
    delete file;
}

const char *gltf_extension(const gltf *file, bool required, size_t index) {
    const auto &names = required ? file->model.extensionsRequired : file->model.extensionsUsed;
    return index < names.size() ? names[index].c_str() : nullptr;
}

const char *gltf_mesh_name(const gltf *file, int mesh) {
    const tinygltf::Mesh *found = find(file->model.meshes, mesh);
    return found != nullptr ? found->name.c_str() : nullptr;
}

bool gltf_get_scene(const gltf *file, int index, gltf_scene *scene) {
    const tinygltf::Scene *found = find(file->model.scenes, index);
    if (found != nullptr) {
        *scene = {found->extras_json_string.c_str(), {found->nodes.data(), found->nodes.size()}};
    }
    return found != nullptr;
}

bool gltf_get_node(const gltf *file, int index, gltf_node *node) {
    const tinygltf::Node *found = find(file->model.nodes, index);
    if (found != nullptr) {
        *node = {found->name.c_str(),
                 found->extras_json_string.c_str(),
                 found->extensions_json_string.c_str(),
                 numbers(found->matrix, 16),
                 numbers(found->translation, 3),
                 numbers(found->rotation, 4),
                 numbers(found->scale, 3),
                 {found->children.data(), found->children.size()},
                 found->mesh,
                 found->camera,
                 found->skin};
    }
    return found != nullptr;
}

bool gltf_get_bones(const gltf *file, int skin, gltf_indices *nodes) {
    const tinygltf::Skin *found = find(file->model.skins, skin);
    if (found != nullptr) {
        *nodes = {found->joints.data(), found->joints.size()};
    }
    return found != nullptr;
}

bool gltf_get_material(const gltf *file, int index, gltf_material *material) {
    const tinygltf::Material *found = find(file->model.materials, index);
    if (found != nullptr) {
        *material = {found->name.c_str(), found->extras_json_string.c_str()};
    }
    return found != nullptr;
}

bool gltf_get_primitive(const gltf *file, int mesh, int index, gltf_primitive *primitive) {
    const tinygltf::Mesh *owner = find(file->model.meshes, mesh);
    const tinygltf::Primitive *found = owner != nullptr ? find(owner->primitives, index) : nullptr;
    if (found != nullptr) {
        *primitive = {found->mode, found->material, positions(found->attributes), found->indices};
    }
    return found != nullptr;
}

bool gltf_get_morph(const gltf *file, int mesh, int primitive, int index, gltf_morph *morph) {
    const tinygltf::Mesh *owner = find(file->model.meshes, mesh);
    const auto *part = owner != nullptr ? find(owner->primitives, primitive) : nullptr;
    const auto *target = part != nullptr ? find(part->targets, index) : nullptr;
    const double *weight = target != nullptr ? find(owner->weights, index) : nullptr;
    if (weight != nullptr) {
        *morph = {positions(*target), *weight};
    }
    return weight != nullptr;
}

bool gltf_get_accessor(const gltf *file, int index, gltf_accessor *accessor) {
    const tinygltf::Accessor *found = find(file->model.accessors, index);
    if (found == nullptr) {
        return false;
    }
    *accessor = {};
    accessor->dense = {found->bufferView, found->byteOffset, found->componentType};
    accessor->count = found->count;
    accessor->width = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(found->type));
    accessor->normalized = found->normalized;
    const auto &sparse = found->sparse;
    if (sparse.isSparse) {
        accessor->sparse_count = static_cast<size_t>(sparse.count);
        accessor->sparse_indices = {sparse.indices.bufferView,
                                    static_cast<size_t>(sparse.indices.byteOffset),
                                    sparse.indices.componentType};
        accessor->sparse_values = {sparse.values.bufferView,
                                   static_cast<size_t>(sparse.values.byteOffset),
                                   found->componentType};
    }
    return true;
}

bool gltf_get_view(const gltf *file, int index, gltf_view *view) {
    const tinygltf::BufferView *found = find(file->model.bufferViews, index);
    const auto *buffer = found != nullptr ? find(file->model.buffers, found->buffer) : nullptr;
    if (buffer != nullptr) {
        *view = {buffer->data.data(), buffer->data.size(), found->byteOffset, found->byteLength,
                 found->byteStride};
    }
    return buffer != nullptr;
}
