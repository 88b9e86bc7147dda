// One triangle that covers the viewport.
out vec2 cardfx_uv;

void main() {
    cardfx_uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * cardfx_uv - 1.0, 0.0, 1.0);
}
