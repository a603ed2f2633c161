#version 450
// Moves particles under gravity, and bounces them off the floor.

layout(local_size_x = 64) in;
layout(constant_id = 0) const float gravity = 9.81;

struct Particle {
  vec3 position;
  float bounciness;
  vec3 velocity;
};

layout(binding = 0) buffer Particles { Particle particles[]; };
layout(push_constant) uniform Frame { float seconds; } frame;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= particles.length())
    return;
  Particle p = particles[i];
  p.velocity.y -= gravity * frame.seconds;
  p.position += p.velocity * frame.seconds;
  if (p.position.y < 0.0 && p.velocity.y < 0.0)
    p.velocity.y *= -p.bounciness;
  particles[i] = p;
}
