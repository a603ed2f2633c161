#version 450

#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 9.81
#endif
const float gravity = SPIRV_CROSS_CONSTANT_ID_0;

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

struct Particle {
    vec3 position;
    float bounciness;
    vec3 velocity;
};

struct Frame {
    float seconds;
};

struct Particle_1 {
    vec3 position;
    float bounciness;
    vec3 velocity;
};

layout(binding = 0, std430) buffer Particles {
    Particle particles[];
} _24;

uniform Frame frame;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= uint(_24.particles.length())) {
        return;
    }
    Particle _0 = _24.particles[i];
    Particle_1 p;
    p.position = _0.position;
    p.bounciness = _0.bounciness;
    p.velocity = _0.velocity;
    p.velocity.y -= gravity * frame.seconds;
    p.position += p.velocity * frame.seconds;
    if (p.position.y < 0.0 && p.velocity.y < 0.0) {
        p.velocity.y *= -p.bounciness;
    }
    _24.particles[i].position = p.position;
    _24.particles[i].bounciness = p.bounciness;
    _24.particles[i].velocity = p.velocity;
}
