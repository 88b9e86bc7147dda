// One upright picture: the felt, or a layer of the shoe.

uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec4 place;  // left, top, width, height

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 at = place.xy + uv * place.zw * vec2(1.0, -1.0);
    gl_Position = window.projection * window.view * vec4(at, 0.0, 1.0);
}
