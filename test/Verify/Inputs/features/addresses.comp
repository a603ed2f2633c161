#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node {
  Node next;
  uint8_t small;
  float16_t real;
  int64_t large;
};
layout(binding = 0) buffer Root { Node first; Node copy; uint64_t address; float tail[]; };

void main() {
  copy = first.next;
  first.next.large = int64_t(first.small) << 40;
  Node(address).real *= float16_t(2);
  tail[0] = tail.length();
}
