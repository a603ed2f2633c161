// Serves shader-verify: a line of JSON in, a line of JSON out, until the input
// ends. draw.js describes both for Skia, where a request without drawings only
// compiles, and webgl.js for WebGL.

import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { Chromium } from './chromium.js';
import { draw } from './draw.js';

/** @type {import('canvaskit-wasm').CanvasKit | undefined} */
let kit;
/** @type {Chromium | undefined} */
let chromium;

/** Skia's CPU back end compiles version 300, and then draws nothing. */
const needsGPU = (/** @type {string} */ source) => /^\s*#version\s+300\b/m.test(source);

/** @param {import('./draw.js').Request | import('./webgl.js').Request} request */
async function serve(request) {
  if ('webgl' in request) {
    chromium ??= new Chromium();
    return chromium.link(request);
  }
  if (request.drawings.length > 0 && needsGPU(request.source)) {
    chromium ??= new Chromium();
    return chromium.draw(request);
  }
  const loaded = kit ?? await createRequire(import.meta.url)('canvaskit-wasm')();
  kit = loaded;
  return draw(loaded, null, request);
}

// A browser in an endless loop must not outlive a verifier that was killed.
const parent = process.ppid;
setInterval(async () => {
  if (process.ppid === parent) return;
  await chromium?.close();
  process.exit(1);
}, 1000).unref();

// Standard output carries replies only, whatever Skia logs.
console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  const reply = await serve(JSON.parse(line)).catch(async (error) => {
    // Neither side can be trusted after a crash in WebAssembly.
    await chromium?.close();
    kit = chromium = undefined;
    return { failure: String(error.message).split('\n')[0] };
  });
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
await chromium?.close();
