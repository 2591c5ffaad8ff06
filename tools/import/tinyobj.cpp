#include "tools/import/tinyobj.h"

#include <istream>

#include <tiny_obj_loader.h>

namespace {

class reading : public std::streambuf {
  public:
    reading(char *text, size_t size, const obj_listener &listener) : listener(listener) {
        setg(text, text, text + size);
    }

    static void vertex(void *data, tinyobj::real_t x, tinyobj::real_t y, tinyobj::real_t z,
                       tinyobj::real_t /*w*/) {
        const obj_listener &to = static_cast<reading *>(data)->listener;
        to.vertex(to.context, x, y, z);
    }

    static void face(void *data, tinyobj::index_t *corners, int count) {
        auto *self = static_cast<reading *>(data);
        self->vertices.clear();
        for (int i = 0; i < count; i++) {
            self->vertices.push_back(corners[i].vertex_index);
        }
        self->listener.face(self->listener.context, self->vertices.data(), self->vertices.size(),
                            static_cast<size_t>(self->gptr() - self->eback()));
    }

    static void object(void *data, const char *name) {
        const obj_listener &to = static_cast<reading *>(data)->listener;
        to.object(to.context, name);
    }

    static void group(void *data, const char **names, int count) {
        const obj_listener &to = static_cast<reading *>(data)->listener;
        to.group(to.context, count > 0 ? names[count - 1] : "");
    }

    static void material(void *data, const char *name, int /*index*/) {
        const obj_listener &to = static_cast<reading *>(data)->listener;
        to.material(to.context, name);
    }

  private:
    const obj_listener &listener;
    std::vector<int> vertices;
};

} // namespace

bool obj_parse(char *text, size_t size, const obj_listener *listener) {
    tinyobj::callback_t calls;
    calls.vertex_cb = reading::vertex;
    calls.index_cb = reading::face;
    calls.object_cb = reading::object;
    calls.group_cb = reading::group;
    calls.usemtl_cb = reading::material;
    try {
        reading source(text, size, *listener);
        std::istream stream(&source);
        return tinyobj::LoadObjWithCallback(stream, calls, &source);
    } catch (const std::exception &) {
        return false;
    }
}
