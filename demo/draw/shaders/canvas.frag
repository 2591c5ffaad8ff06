const float FIELD_RANGE = 16.0; /* texels from 0 to 1 */

in vec2 local_point;
in vec2 atlas_point;
flat in vec4 quad_shape;
flat in vec4 quad_color;

uniform sampler2D font;
uniform vec3 canvas;

out vec4 pixel_color;

float glyph_cover() {
    float texels_in_pixel = fwidth(atlas_point.x) * float(textureSize(font, 0).x);
    float distance = 0.5 - quad_shape.z - texture(font, atlas_point).r;
    return inside(distance * FIELD_RANGE, texels_in_pixel);
}

float box_cover() {
    vec2 beyond = abs(local_point) - quad_shape.xy + quad_shape.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - quad_shape.z;
    return inside(distance, 1.0 / canvas.z);
}

void main() {
    float glyph = glyph_cover();
    pixel_color = vec4(quad_color.rgb, quad_color.a * (quad_shape.w > 0.0 ? glyph : box_cover()));
}
