float falloff(vec2 p) { return 1.0 / (1.0 + dot(p, p)); }
