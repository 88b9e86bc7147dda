vec3 before_blur(vec3 color) {
    float high = max(color.r, max(color.g, color.b)), low = min(color.r, min(color.g, color.b));
    // Paper is as bright as any spark, so it is colour that tells a light from a card.
    float vivid = mix(0.04, 1.0, smoothstep(0.12, 0.5, high - low));
    return color * vivid * smoothstep(threshold, threshold + 0.4, high);
}

vec4 post(vec2 uv) {
    vec3 color = texture(scene, uv).rgb;
    vec3 light = min(5.0 * strength * texture(blurred, uv).rgb, 1.0);
    // Screened, rather than added, so that nothing clips.
    return vec4(color + light * (1.0 - color), 1.0);
}
