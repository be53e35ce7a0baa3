#version 330 core
// Colours are premultiplied by their alpha.
uniform sampler2D atlas;
in vec2 at;
in vec2 uv;
flat in vec2 half_size;
flat in vec4 v_colour, v_shade, v_edge, v_form;
flat in float opacity;
out vec4 result;

void main() {
    if (v_form.w < 0.5) {
        result = textureLod(atlas, uv, 0.0) * v_colour * opacity;
        return;
    }
    float radius = min(v_form.x, min(half_size.x, half_size.y));
    vec2 q = abs(at) - half_size + radius;
    float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
    vec4 fill = mix(v_colour, v_shade, clamp(0.5 + 0.5 * at.y / half_size.y, 0.0, 1.0));
    if (v_form.w > 1.5) {
        vec2 r = at / half_size;
        vec2 seed = fract(gl_FragCoord.xy * vec2(0.1031, 0.0973));
        seed += dot(seed, seed.yx + 33.33);
        fill = mix(v_colour, v_shade, clamp(dot(r, r) * 0.75, 0.0, 1.0));
        fill.rgb *= 0.965 + 0.07 * fract((seed.x + seed.y) * seed.x);
    }
    vec4 rim = v_edge * clamp(outside + v_form.y + 0.5, 0.0, 1.0);
    float soft = max(v_form.z, 0.6);
    result = (rim + fill * (1.0 - rim.a)) * (1.0 - smoothstep(-soft, soft, outside)) * opacity;
}
