vec4 post(vec2 uv) {
    float out_of_centre = 1.4142 * length(uv - 0.5);
    float shade = strength * smoothstep(min(inner, 0.99), 1.0, out_of_centre);
    return vec4(texture(scene, uv).rgb * (1.0 - shade), 1.0);
}
