// Overlapping shadows are one shadow: blended as they come, a few dozen would add up to black.
// Everything here changes smoothly with the cards' poses, so that nothing pops as they part.
// Each card finds the topmost one that it overlaps among the 32 before it, and adds only the darkness
// that this card's shadow lacks. That is exact for a run, a fan or a pile, and an estimate in a heap.
// Past 512 cards, only those of a neat pile share a shadow.

int shape_of(int row) {
#if SCENE
    return int(get_shape(row));
#else
    return 0;
#endif
}

// How much of a card is there to cast a shadow.
float substance(int row) {
    float opacity = clamp(get_opacity(row), 0.0, 1.0);
#if TILT
    opacity *= clamp(1.0 - 8.0 * get_dissolve(row), 0.0, 1.0);
#endif
    return opacity;
}

// The same beside the card `mine`, so that a pile which fades as one keeps its one shadow.
float substance(int row, int mine) {
#if SCENE
    // Only cards of one shape share a shadow, and a pinned card's falls on its parent.
    if (shape_of(row) != shape_of(mine) || get_parent(row) + get_parent(mine) > 0.0) return 0.0;
#endif
    return min(substance(row) / max(substance(mine), 1e-3), 1.0);
}

vec2 size_of(int row) { return half_size_of(row) * abs(vec2(get_scale_x(row), get_scale_y(row))); }

float degrees_apart(int row, int mine) {
#if SCENE
    if (shape_of(row) == OVAL_SHAPE && get_width(row) == get_height(row)) return 0.0;
#endif
    return abs(fract((get_angle(row) - get_angle(mine)) / 180.0 + 0.5) - 0.5) * 180.0;
}

#if DEPTH

// How unlike the shadow of `row` is to this card's, in card widths; and whether the two overlap.
vec2 compare(Pose pose, int mine, int row) {
    vec2 apart = (vec2(get_x(row), get_y(row)) - pose.centre) * pose.rotation;
    vec2 size = size_of(row), my_size = pose.base * pose.scale;
    float unlike = 0.5 * (length(apart) + length(size - my_size)) / my_size.x;
    unlike += 0.012 * degrees_apart(row, mine) + 1.5 * abs(height_of(row) - pose.height);
    vec2 clear = abs(apart) / (my_size + size);
    return vec2(unlike, 1.0 - smoothstep(0.8, 1.05, max(clear.x, clear.y)));
}

// Finds the topmost card that this one overlaps, so that the fragment shader can add only the
// darkness which that card's shadow lacks. Along a run, a fan or a pile that is exact.
float share_shadow(Pose pose, Footprint me, int index, vec2 point) {
    int count = min(index, DEPTH), below = index, alike = 0, mine = row_at(index);
    float open = 1.0, best = 0.0, second = 0.0, below_unlike = 1.0;
    for (int i = 0; i < count; i++) {
        int row = row_at(index - 1 - i);
        vec2 other = compare(pose, mine, row);
        if (other.x < 1.0) alike = i + 1;
        float claim = open * other.y * substance(row, mine);
        open -= claim;
        second = max(second, min(claim, best));
        if (claim > best) {
            best = claim;
            below = index - 1 - i;
            below_unlike = other.x;
        }
    }
    // At a tie neither counts, so one can take over from the other unseen. Nor does a cut-out,
    // whose outline the fragment shader would not know.
    float sure = shape_of(mine) == ALPHA_SHAPE ? 0.0 : best - second;

    // In a riffle or a heap, cards further down lie closer still, and have cast most of it.
    float within = mix(1.0, min(below_unlike, 1.0), sure), crowd = 0.0, nearest = 1.0;
    // They are compared afresh, as an array of the results triples the time to compile.
    for (int i = 0; i < alike; i++) {
        int row = row_at(index - 1 - i);
        float closer = max(within - compare(pose, mine, row).x, 0.0) / (within + 1e-4);
        closer *= substance(row, mine);
        crowd += closer * closer;
        nearest = min(nearest, 1.0 - closer);
    }
    float share = min(1.0, 0.1 + 5.0 * nearest) / (1.0 + crowd * (1.0 + 0.25 * crowd));

    Pose beneath = own_pose(row_at(below), 0.0);
    Footprint it = footprint_of(beneath);
    vec2 p = (point - beneath.centre) * beneath.rotation;
    bool found = sure > 0.0;
    v_below.xyz = found ? on_card(it, p) : vec3(0.0);
    v_shadows.zw = found ? in_shadow(it, p) : vec2(0.0);
    v_below_edge = vec4(it.edge, sure);
    v_below_shade = vec4(it.spread / it.blur, it.dark * sure, share);
    return 1.0;
}

#else

vec4 form_of(int row) {
    return vec4(size_of(row) / card.xy, get_skew_y(row), get_lift(row));
}

// Thousands of cards can afford to look only at the one before, which is enough for a pile.
float share_shadow(Pose pose, Footprint me, int index, vec2 point) {
    int mine = row_at(index), below = row_at(max(index - 1, 0));
    float apart = length(vec2(get_x(below), get_y(below)) - pose.centre);
    float alone = (0.5 * apart + 0.6 * me.unit * degrees_apart(below, mine)) / me.blur;
    alone += 8.0 * length(form_of(below) - form_of(mine));
    alone += 4.0 * abs(fract(get_flip(below) - get_flip(mine) + 0.5) - 0.5);
    return index == 0 ? 1.0 : min(alone + 1.0 - substance(below, mine), 1.0);
}

#endif
