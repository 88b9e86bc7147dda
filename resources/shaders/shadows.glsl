// Overlapping shadows are one shadow: blended as they come, a few dozen would add up to black.
// Everything here changes smoothly with the cards' poses, so that nothing pops as they part.

// How much of a card is there to cast a shadow.
float substance(ivec2 row) {
    float opacity = clamp(read(row, COLOUR).a, 0.0, 1.0);
#if TILT
    opacity *= clamp(1.0 - 8.0 * read(row, LEAN).w, 0.0, 1.0);
#endif
    return opacity;
}

// The same beside another card, so that a pile which fades as one keeps its one shadow.
float substance(ivec2 row, float beside) { return min(substance(row) / max(beside, 1e-3), 1.0); }

float degrees_apart(float turn) { return abs(fract(turn / 180.0 + 0.5) - 0.5) * 180.0; }

#if DEPTH

// How unlike the shadow of `row` is to this card's, in card widths; and whether the two overlap.
vec2 compare(Lie me, ivec2 row) {
    vec4 motion = read(row, MOTION), shape = read(row, SHAPE);
    vec2 apart = (motion.xy - me.motion.xy) * me.to_canvas, size = card.xy * abs(shape.xy);
    float flip = radians(180.0) * (1.0 - motion.w);
    float unlike = 0.5 * (length(apart) + length(size - me.size)) / me.size.x;
    unlike += 0.012 * degrees_apart(motion.z - me.motion.z);
    unlike += 1.5 * abs(height_of(shape.w, flip) - height_of(me.shape.w, me.flip));
    vec2 clear = abs(apart) / (me.size + size);
    return vec2(unlike, 1.0 - smoothstep(0.8, 1.05, max(clear.x, clear.y)));
}

// Finds the topmost card that this one overlaps, so that the fragment shader can add only the
// darkness which that card's shadow lacks. Along a run, a fan or a pile that is exact.
float share_shadow(Lie me, int index, vec2 point) {
    int count = min(index, DEPTH), below = index;
    float unlike[DEPTH], there[DEPTH];
    float open = 1.0, best = 0.0, second = 0.0, below_unlike = 1.0;
    float mine = substance(row_at(index));
    for (int i = 0; i < count; i++) {
        ivec2 row = row_at(index - 1 - i);
        vec2 other = compare(me, row);
        unlike[i] = other.x;
        there[i] = substance(row, mine);
        float claim = open * other.y * there[i];
        open -= claim;
        second = max(second, min(claim, best));
        if (claim > best) {
            best = claim;
            below = index - 1 - i;
            below_unlike = other.x;
        }
    }
    // At a tie neither counts, so one can take over from the other unseen.
    float sure = best - second;

    // In a riffle or a heap, cards further down lie closer still, and have cast most of it.
    float within = mix(1.0, min(below_unlike, 1.0), sure), crowd = 0.0, nearest = 1.0;
    for (int i = 0; i < count; i++) {
        float closer = there[i] * max(within - unlike[i], 0.0) / (within + 1e-4);
        crowd += closer * closer;
        nearest = min(nearest, 1.0 - closer);
    }
    float share = min(1.0, 0.1 + 5.0 * nearest) / (1.0 + crowd * (1.0 + 0.25 * crowd));

    Lie it = lie_of(row_at(below));
    vec2 p = (point - it.motion.xy) * it.to_canvas;
    bool found = sure > 0.0;
    v_below = found ? on_card(it, p) : vec3(0.0);
    v_below_shadow = found ? in_shadow(it, p) : vec2(0.0);
    v_below_edge = vec4(it.edge, sure);
    v_below_shade = vec4(it.spread / it.blur, it.dark * sure, share);
    return 1.0;
}

#else

// Thousands of cards can afford to look only at the one before, which is enough for a pile.
float share_shadow(Lie me, int index, vec2 point) {
    ivec2 below = row_at(max(index - 1, 0));
    vec4 apart = read(below, MOTION) - me.motion;
    float alone = (0.5 * length(apart.xy) + 0.6 * me.unit * degrees_apart(apart.z)) / me.blur;
    alone += 8.0 * length(read(below, SHAPE) - me.shape) + 4.0 * abs(fract(apart.w + 0.5) - 0.5);
    return index == 0 ? 1.0 : min(alone + 1.0 - substance(below, substance(row_at(index))), 1.0);
}

#endif
