// Draws one runtime effect. `draw` also runs inside Chromium, where it arrives
// as text, so it refers to nothing outside itself.

/**
 * Floats travel as their bits, since JSON has no NaN or infinity. `origin` is
 * the local position of the first corner. A `repaint` takes the array of the
 * drawing before, which CanvasKit may have changed in place.
 * @typedef {{width: number, height: number, texels: number[]}} Picture
 * @typedef {{size: number, uniforms: number[], images: Picture[], origin?: number[], repaint?: boolean}} Drawing
 * @typedef {{source: string, drawings: Drawing[]}} Request
 * @typedef {{pixels: number[][]} | {refusal: string} | {failure: string}} Reply
 */

/**
 * @param {import('canvaskit-wasm').CanvasKit} kit
 * @param {import('canvaskit-wasm').GrDirectContext | null} gpu
 * @param {Request} request
 * @returns {Reply}
 */
export function draw(kit, gpu, request) {
  /** @type {{delete(): void}[]} */
  const owned = [];
  /** @type {<T extends {delete(): void}>(object: T | null) => T} */
  const own = (object) => {
    if (!object) throw new Error('Skia could not create an object');
    owned.push(object);
    return object;
  };
  /** In Skia's own memory, as Flutter keeps them. @param {number[]} bits */
  function toFloats(bits) {
    const memory = kit.Malloc(Float32Array, bits.length);
    owned.push({ delete: () => kit.Free(memory) });
    memory.toTypedArray().set(new Float32Array(Uint32Array.from(bits).buffer));
    return memory;
  }
  /** @type {(width: number, height: number, colorType: import('canvaskit-wasm').ColorType) => import('canvaskit-wasm').ImageInfo} */
  const describe = (width, height, colorType) => ({
    width, height, colorType,
    alphaType: kit.AlphaType.Premul,
    colorSpace: kit.ColorSpace.SRGB,
  });

  /** Samples as Flutter does by default. @param {Picture} picture */
  function imageShader({ width, height, texels }) {
    const bytes = new Uint8Array(Uint32Array.from(texels).buffer);
    const info = gpu ? describe(width * 4, height, kit.ColorType.RGBA_8888)
      : describe(width, height, kit.ColorType.RGBA_F32);
    const image = own(own(kit.MakeImage(info, bytes, width * 16)).makeShaderOptions(
      kit.TileMode.Clamp, kit.TileMode.Clamp, kit.FilterMode.Nearest, kit.MipmapMode.None));
    if (!gpu) return image;
    // Skia would upload floats as 8-bit colours, so each float is one pixel.
    const floats = own(kit.RuntimeEffect.Make(`#version 300
      uniform shader bytes;
      uniform float2 size;
      float channel(float2 texel, float index) {
        uint4 b = uint4(float4(bytes.eval(float2(texel.x * 4 + index, texel.y) + 0.5)) * 255 + 0.5);
        return uintBitsToFloat(b.x | b.y << 8 | b.z << 16 | b.w << 24);
      }
      float4 main(float2 p) {
        float2 texel = clamp(floor(p), float2(0), size - 1);
        return float4(channel(texel, 0), channel(texel, 1), channel(texel, 2), channel(texel, 3));
      }`));
    return own(floats.makeShaderWithChildren([width, height], [image]));
  }

  /**
   * @param {import('canvaskit-wasm').Surface} surface
   * @param {import('canvaskit-wasm').Shader} shader
   */
  function fill(surface, shader) {
    const paint = own(new kit.Paint());
    paint.setBlendMode(kit.BlendMode.Src);
    paint.setShader(shader);
    surface.getCanvas().drawPaint(paint);
    surface.flush();
  }

  /** @type {(shader: import('canvaskit-wasm').Shader, size: number) => number[]} */
  function readFromCPU(shader, size) {
    const memory = kit.Malloc(Uint32Array, size * size * 4);
    owned.push({ delete: () => kit.Free(memory) });
    memory.toTypedArray().fill(0);
    const info = describe(size, size, kit.ColorType.RGBA_F32);
    fill(own(kit.MakeRasterDirectSurface(info, memory, size * 16)), shader);
    return Array.from(memory.toTypedArray());
  }

  /**
   * WebGL has no 32-bit float target here, so each of four passes draws one
   * byte of every float.
   * @type {(context: import('canvaskit-wasm').GrDirectContext, shader: import('canvaskit-wasm').Shader, size: number) => number[]}
   */
  function readFromGPU(context, shader, size) {
    const byteOf = own(kit.RuntimeEffect.Make(`#version 300
      uniform shader effect;
      uniform float shift;
      float4 main(float2 p) {
        return float4((floatBitsToUint(float4(effect.eval(p))) >> uint(shift)) & 255) / 255;
      }`));
    const info = describe(size, size, kit.ColorType.RGBA_8888);
    const surface = own(kit.MakeRenderTarget(context, info));
    const bits = new Uint32Array(size * size * 4);
    for (const shift of [0, 8, 16, 24]) {
      fill(surface, own(byteOf.makeShaderWithChildren([shift], [shader])));
      const bytes = surface.getCanvas().readPixels(0, 0, info);
      if (!bytes) throw new Error('Skia could not read the pixels back');
      bytes.forEach((byte, index) => { bits[index] |= byte << shift; });
    }
    return Array.from(bits);
  }

  try {
    let refusal = '';
    const effect = kit.RuntimeEffect.Make(request.source, (text) => { refusal = text; });
    if (!effect) return { refusal };
    own(effect);
    const pixels = [];
    let floats = null;
    for (const { size, uniforms, images, origin, repaint } of request.drawings) {
      const expected = effect.getUniformFloatCount();
      if (expected !== uniforms.length)
        return { refusal: `the effect has ${expected} uniform floats, not ${uniforms.length}` };
      if (!repaint || !floats) floats = toFloats(uniforms);
      const children = images.map(imageShader);
      const [x, y] = origin ?? [0, 0];
      const shader = effect.makeShaderWithChildren(floats, children, kit.Matrix.translated(-x, -y));
      if (!shader) return { refusal: `the effect does not take ${images.length} images` };
      own(shader);
      pixels.push(gpu ? readFromGPU(gpu, shader, size) : readFromCPU(shader, size));
    }
    return { pixels };
  } finally {
    owned.reverse().forEach((object) => object.delete());
  }
}
