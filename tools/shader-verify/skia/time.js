// Times runtime effects on Skia's CPU back end, for benchmarks/sksl/run. It reads
// one request as JSON, and writes the time and a digest of the picture of each.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** @type {{size: number, rounds: number, sources: string[], uniforms: number[]}} */
const { size, rounds, sources, uniforms } = JSON.parse(readFileSync(0, 'utf8'));
/** @type {import('canvaskit-wasm').CanvasKit} */
const kit = await createRequire(import.meta.url)('canvaskit-wasm')();

const pixels = kit.Malloc(Float32Array, size * size * 4);
const surface = kit.MakeRasterDirectSurface({
  width: size, height: size, colorType: kit.ColorType.RGBA_F32,
  alphaType: kit.AlphaType.Premul, colorSpace: kit.ColorSpace.SRGB,
}, pixels, size * 16);
if (!surface) throw new Error('Skia could not create a surface');
const canvas = surface.getCanvas();

const effects = sources.map((source) => {
  let refusal = '';
  const effect = kit.RuntimeEffect.Make(source, (text) => { refusal = text; });
  if (!effect) throw new Error(refusal);
  const paint = new kit.Paint();
  paint.setBlendMode(kit.BlendMode.Src);
  paint.setShader(effect.makeShader(uniforms.slice(0, effect.getUniformFloatCount())));
  pixels.toTypedArray().fill(0);
  canvas.drawPaint(paint);
  const digest = createHash('sha256').update(pixels.toTypedArray()).digest('hex');
  return { paint, digest, microseconds: Infinity };
});

// They take turns, so that a busy machine slows each alike.
for (let round = 0; round < rounds; ++round)
  for (const effect of effects) {
    const start = process.cpuUsage();
    canvas.drawPaint(effect.paint);
    const { user, system } = process.cpuUsage(start);
    effect.microseconds = Math.min(effect.microseconds, user + system);
  }
console.log(JSON.stringify(effects.map(({ digest, microseconds }) => ({ digest, microseconds }))));
