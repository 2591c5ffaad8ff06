const float CLOUD_DEPTH = 90.0; /* below the eye */

in vec3 ray;

uniform vec3 eye;

out vec4 pixel_color;

float smooth_noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(scatter(cell), scatter(cell + vec2(1, 0)), share.x),
               mix(scatter(cell + vec2(0, 1)), scatter(cell + vec2(1, 1)), share.x), share.y);
}

void main() {
    const mat2 twist = mat2(1.7, 1.2, -1.2, 1.7);
    vec3 way = normalize(ray);
    vec2 at = twist * (eye.xz + way.xz * CLOUD_DEPTH / max(-way.y, 0.05)) / 60.0;
    float density = 0.56 * smooth_noise(at) + 0.29 * smooth_noise(twist * at) +
                    0.15 * smooth_noise(twist * twist * at);
    float cloud = smoothstep(0.46, 0.78, density) * smoothstep(0.05, 0.4, -way.y);
    pixel_color = vec4(mix(sky_color(way), vec3(1.0, 0.90, 0.92), 0.5 * cloud), 1.0);
}
