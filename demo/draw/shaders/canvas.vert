layout(location = 0) in vec3 corner;
layout(location = 2) in vec4 box;   /* centre, half size */
layout(location = 3) in vec4 style; /* axis, rounding, whether it is a glyph */
layout(location = 4) in vec4 atlas;
layout(location = 5) in uint color;

uniform vec3 canvas; /* width, height, pixels to a unit */

out vec2 local_point;
out vec2 atlas_point;
flat out vec4 quad_shape; /* half size, rounding, whether it is a glyph */
flat out vec4 quad_color;

void main() {
    float soft_edge = (1.0 - style.w) / canvas.z;
    local_point = corner.xy * (box.zw + soft_edge);
    atlas_point = atlas.xy + atlas.zw * (0.5 + 0.5 * corner.xy);
    quad_shape = vec4(box.zw, style.zw);
    quad_color = unpack_color(color);
    vec2 at = box.xy + mat2(style.x, style.y, -style.y, style.x) * local_point;
    gl_Position = vec4((2.0 * at / canvas.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
