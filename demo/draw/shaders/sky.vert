uniform mat4 from_clip;
uniform vec3 eye;

out vec3 ray;

/* One triangle that covers the view, behind everything. */
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec4 point = from_clip * vec4(corner, 0.0, 1.0);
    ray = point.xyz / point.w - eye;
    gl_Position = vec4(corner, 1.0, 1.0);
}
