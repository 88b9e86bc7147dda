vec3 finished(vec3 ink, vec2 at, vec2 view, vec4 finish) { return ink; }
void burn(inout vec4 ink, inout vec4 under, vec2 at, vec4 finish, float pixels) {
    ink *= 1.0 - finish.y;
    under *= 1.0 - finish.y;
}
