vec4 post(vec2 uv) {
    // `blurred` is at half size or less, so the smallest blurs are faded in.
    return mix(texture(scene, uv), texture(blurred, uv), smoothstep(0.0, 1.5, radius * pixel_ratio));
}
