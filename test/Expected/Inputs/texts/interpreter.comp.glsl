#version 450

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

struct Step {
    int code;
    int argument;
};

struct Step_1 {
    int code;
    int argument;
};

layout(binding = 0, std430) buffer Machine {
    int result;
    Step steps[];
} _52;

int _mod(int x, int y) {
    int _0 = x - y * (x / y);
    return _0 != 0 && (_0 ^ y) < 0 ? _0 + y : _0;
}

void apply(inout int value, Step_1 next) {
    switch (_mod(next.code, 4)) {
    case 0: {
        value += next.argument;
        break;
    }
    case 1: {
        value = -value;
    }
    case 2: {
        value <<= 1;
        break;
    }
    default: {
        value = sign(value);
        break;
    }
    }
}

void main() {
    int value = 0;
    Step_1 param;
    for (int i = 0; i < _52.steps.length(); i++) {
        if (_52.steps[i].code < 0) {
            continue;
        }
        int param_1 = value;
        Step _1 = _52.steps[i];
        param.code = _1.code;
        param.argument = _1.argument;
        apply(param_1, param);
        value = param_1;
    }
    _52.result = value;
}
