// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

constant float gravity_tmp [[function_constant(0)]];
constant float gravity = is_function_constant_defined(gravity_tmp) ? gravity_tmp : 9.81f;

struct Particle {
    packed_float3 position;
    float bounciness;
    float3 velocity;
};

struct Particles {
    Particle particles[1];
};

struct Frame {
    float seconds;
};

struct Particle_1 {
    float3 position;
    float bounciness;
    float3 velocity;
};

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    device Particles &particles [[buffer(0)]],
    constant Frame &frame [[buffer(1)]],
    constant uint *spvBufferSizeConstants [[buffer(25)]])
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= spvBufferSizeConstants[0] / 32u) {
        return;
    }
    Particle_1 p;
    p.position = float3(particles.particles[i].position);
    p.bounciness = particles.particles[i].bounciness;
    p.velocity = particles.particles[i].velocity;
    p.velocity.y -= gravity * frame.seconds;
    p.position += p.velocity * frame.seconds;
    if (p.position.y < 0.0f && p.velocity.y < 0.0f) {
        p.velocity.y *= -p.bounciness;
    }
    particles.particles[i].position = p.position;
    particles.particles[i].bounciness = p.bounciness;
    *reinterpret_cast<device packed_float3 *>(&particles.particles[i].velocity) = p.velocity;
}
