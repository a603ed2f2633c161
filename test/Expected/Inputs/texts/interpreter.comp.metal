// Metal Shading Language 2.3 for macOS
#include <metal_stdlib>
using namespace metal;

static inline int mod(int x, int y) {
    uint _0 = uint(x) - uint(y) * uint(x / y);
    int _1 = int(_0);
    return _1 != 0 && (_1 ^ y) < 0 ? int(_0 + uint(y)) : _1;
}

struct Step {
    int code;
    int argument;
};

static inline void apply(thread int &value, Step next) {
    switch (mod(next.code, 4)) {
    case 0: {
        value = int(uint(value) + uint(next.argument));
        break;
    }
    case 1: {
        value = int(-uint(value));
    }
    case 2: {
        value = int(uint(value) << 1);
        break;
    }
    default: {
        value = clamp(value, -1, 1);
        break;
    }
    }
}

struct Step_1 {
    int code;
    int argument;
};

struct Machine {
    int result;
    Step_1 steps[1];
};

kernel void main0(
    device Machine &machine [[buffer(0)]],
    constant uint *spvBufferSizeConstants [[buffer(25)]])
{
    int value = 0;
    Step param;
    for (int i = 0; i < int((spvBufferSizeConstants[0] - 4u) / 8u); i++) {
        if (machine.steps[i].code < 0) {
            continue;
        }
        int param_1 = value;
        Step_1 _2 = machine.steps[i];
        param.code = _2.code;
        param.argument = _2.argument;
        apply(param_1, param);
        value = param_1;
    }
    machine.result = value;
}
