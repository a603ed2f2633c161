#version 450
layout(local_size_x = 1) in;
struct Step { int code, argument; };
layout(binding = 0) buffer Machine { int result; Step steps[]; };

void apply(inout int value, Step next) {
  switch (next.code % 4) {
  case 0: value += next.argument; break;
  case 1: value = -value;
  case 2: value <<= 1; break;
  default: value = sign(value);
  }
}

void main() {
  int value = 0;
  for (int i = 0; i < steps.length(); i++) {
    if (steps[i].code < 0)
      continue;
    apply(value, steps[i]);
  }
  result = value;
}
