const COMMON = `#version 300 es
precision highp float;
precision highp sampler2DShadow;

uniform vec4 stage; // the centre and radius of what matters
uniform vec4 view;  // yaw, pitch, distance and aspect

const vec2 SUN = vec2(-0.7, 0.95); // yaw and pitch
const float FOCAL_LENGTH = 2.8;
const float LIFT = 0.12; // of the picture, as perspective makes the near side of a floor larger

// Columns: right, up and back, for an eye that looks at the origin from that direction.
mat3 axes(vec2 angles) {
    vec2 s = sin(angles), c = cos(angles);
    vec3 right = vec3(c.x, 0, -s.x);
    vec3 back = vec3(s.x * c.y, s.y, c.x * c.y);
    return mat3(right, cross(back, right), back);
}

vec3 seen_by_sun(vec3 point) {
    return (point - stage.xyz) * axes(SUN) / (stage.w * vec3(1.4, 1.4, -3));
}
`;

export const VERTEX = `${COMMON}
layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 corner;
layout(location = 2) in vec4 place; // position and radius
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 box;   // half extents or a scale, and pattern
layout(location = 5) in vec4 paint;

uniform bool from_sun;

out vec3 point, facing, local;
flat out vec4 color;
flat out float pattern, half_width;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec4 seen_by_camera(vec3 point) {
    vec3 p = (point - stage.xyz) * axes(view.xy) + vec3(0, LIFT * stage.w, -view.z);
    vec2 scale = FOCAL_LENGTH * min(vec2(1.0 / view.w, view.w), 1.0);
    return vec4(p.xy * scale, -p.z - 0.05 * view.z, -p.z); // there is no far plane
}

void main() {
    local = corner * box.xyz + normal * place.w;
    point = place.xyz + rotate(local);
    facing = rotate(place.w > 0.0 ? normal : normalize(normal / box.xyz));
    color = paint;
    pattern = box.w;
    half_width = box.x + place.w;
    gl_Position = from_sun ? vec4(seen_by_sun(point), 1) : seen_by_camera(point);
}`;

export const DEPTH_ONLY = `${COMMON}
void main() {}`;

export const PATTERNS = { plain: 0, tiles: 1, band: 2 };

export const SHADED = `${COMMON}
uniform sampler2DShadow shadows;

in vec3 point, facing, local;
flat in vec4 color;
flat in float pattern, half_width;

out vec4 pixel;

float sunlit(vec3 n) {
    vec3 p = seen_by_sun(point + n * stage.w * 0.004) * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(shadows, 0));
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += texture(shadows, vec3(p.xy + (vec2(i & 1, i >> 1) - 0.5) * texel, p.z));
    }
    return p == clamp(p, 0.0, 1.0) ? sum / 4.0 : 1.0;
}

vec3 surface(vec3 n) {
    vec2 wave = sin(point.xz * radians(90.0));
    vec2 square = clamp(wave / (fwidth(wave) + 1e-6), -1.0, 1.0);
    float tile = (0.5 + 0.5 * square.x * square.y) * step(0.5, n.y);
    float band = smoothstep(0.22, 0.2, abs(local.x) / half_width);
    if (pattern == ${PATTERNS.tiles}.0) {
        return color.rgb * mix(vec3(1), vec3(0.88, 0.89, 0.95), tile);
    }
    return pattern == ${PATTERNS.plain}.0 ? color.rgb : mix(color.rgb, vec3(1), band);
}

void main() {
    vec3 n = normalize(facing);
    vec3 sun = axes(SUN)[2];
    vec3 eye = normalize(stage.xyz + axes(view.xy)[2] * view.z - point);
    float direct = max(dot(n, sun), 0.0) * sunlit(n);
    vec3 sky = mix(vec3(0.2, 0.17, 0.26), vec3(0.4, 0.42, 0.6), 0.5 + 0.5 * n.y);
    vec3 light = sky + vec3(0.74, 0.68, 0.5) * direct;
    float shine = 0.4 * pow(max(dot(n, normalize(sun + eye)), 0.0), 70.0) * direct;
    vec3 lit = pow(surface(n), vec3(2.2)) * light + shine;
    pixel = vec4(pow(lit, vec3(1.0 / 2.2)), 1) * color.a;
}`;
