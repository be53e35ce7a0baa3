#version 330 core
// One instance for each part. Lengths are in pixels, from the top left.
layout(location = 0) in vec4 frame;    // its centre within the figure, and its size
layout(location = 1) in vec4 texels;   // its corners in the atlas
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 shade;
layout(location = 4) in vec4 edge;
layout(location = 5) in vec4 form;     // radius, border, blur, and 0 for a bitmap, 1 for a box or 2 for cloth
layout(location = 6) in vec4 place;    // the figure's position and stretch
layout(location = 7) in vec2 turn;     // its angle and opacity
uniform vec2 window;
out vec2 at;
out vec2 uv;
flat out vec2 half_size;
flat out vec4 v_colour, v_shade, v_edge, v_form;
flat out float opacity;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    half_size = frame.zw / 2.0;
    at = (corner * 2.0 - 1.0) * (half_size + (form.w > 0.5 ? form.z + 1.0 : 0.0));
    uv = mix(texels.xy, texels.zw, corner);
    vec2 p = (frame.xy + at) * place.zw;
    float c = cos(turn.x), s = sin(turn.x);
    p = place.xy + vec2(c * p.x - s * p.y, s * p.x + c * p.y);
    gl_Position = vec4(p.x / window.x * 2.0 - 1.0, 1.0 - p.y / window.y * 2.0, 0.0, 1.0);
    v_colour = colour; v_shade = shade; v_edge = edge; v_form = form; opacity = turn.y;
}
