layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 position;
layout(location = 4) in vec3 size;
layout(location = 5) in uint color;
layout(location = 6) in uint pattern;
layout(location = 7) in uint material;

uniform mat4 to_clip;
uniform int mesh_kind;

out vec3 world_point;
out vec3 local_point;
out vec3 local_normal;
flat out vec4 solid_rotation;
flat out vec3 solid_size;
flat out vec4 solid_color;
flat out uint solid_pattern;

/* Material 0 leaves a solid's colour alone, and the others take turns to tint it. */
vec4 tint_of(uint number) {
    const vec3 tints[5] = vec3[](vec3(0.66, 0.90, 0.58), vec3(0.66, 0.85, 1.0),
                                 vec3(1.0, 0.84, 0.58), vec3(1.0, 0.70, 0.68),
                                 vec3(0.78, 0.74, 0.96));
    return vec4(number == 0u ? vec3(1.0) : tints[(number - 1u) % 5u], 1.0);
}

void main() {
    local_point = is_round(mesh_kind) ? corner * size.y + normal * size.x : corner * size;
    local_normal = mesh_kind == BAKED ? normalize(normal / size) : normal;
    world_point = position + rotate(rotation, local_point);
    solid_rotation = rotation;
    solid_size = size;
    solid_color = unpack_color(color) * tint_of(material);
    solid_pattern = pattern;
    gl_Position = to_clip * vec4(world_point, 1.0);
}
