#include "../shaders/glow.frag"
