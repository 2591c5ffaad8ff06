layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 position;
layout(location = 4) in vec3 size;
layout(location = 5) in uint color;
layout(location = 6) in uint pattern;

uniform mat4 to_clip;

out vec3 world_point;
out vec3 local_point;
out vec3 local_normal;
flat out vec4 solid_rotation;
flat out vec3 solid_size;
flat out vec4 solid_color;
flat out uint solid_pattern;

void main() {
    bool is_box = size.z > 0.0;
    local_point = is_box ? corner * size : corner * size.y + normal * size.x;
    local_normal = normal;
    world_point = position + rotate(rotation, local_point);
    solid_rotation = rotation;
    solid_size = size;
    solid_color = unpack_color(color);
    solid_pattern = pattern;
    gl_Position = to_clip * vec4(world_point, 1.0);
}
