// Compiles and links GLSL in WebGL. The function runs in the browser, where it
// arrives as text, so it refers to nothing else in this file.

/**
 * The first stage is the one to judge; the second only links with it.
 * @typedef {{webgl: 1 | 2, stages: {isFragment: boolean, source: string}[],
 *   extensions: string[]}} Request
 * @typedef {{refusal?: string, failure?: string}} Reply
 */

/**
 * @param {Map<string, WebGLRenderingContext>} contexts kept between requests
 * @param {() => HTMLCanvasElement} createCanvas
 * @param {Request} request
 * @returns {Reply}
 */
export function link(contexts, createCanvas, { webgl, stages, extensions }) {
  // An extension cannot be disabled again, and a page has only a few contexts.
  const key = [webgl, ...extensions].join();
  if (contexts.size > 8) {
    contexts.forEach((old) => old.getExtension('WEBGL_lose_context')?.loseContext());
    contexts.clear();
  }
  const gl = contexts.get(key) ??
    (webgl === 1 ? createCanvas().getContext('webgl') : createCanvas().getContext('webgl2'));
  if (!gl) return { failure: `Chromium has no WebGL ${webgl}` };
  contexts.set(key, gl);

  const missing = extensions.filter((name) => {
    const feature = name.replace(/^GL_[A-Z]+_/, '');
    return !gl.getExtension(name.slice('GL_'.length)) && !gl.getExtension(`WEBGL_${feature}`);
  });
  const firstError = (/** @type {string | null} */ log) => {
    const lines = (log ?? '').replaceAll('\0', '').split('\n');
    return lines.find((line) => line.startsWith('ERROR')) ?? (lines[0] || 'no reason is given');
  };

  const program = gl.createProgram();
  /** @returns {Reply} */
  const build = () => {
    for (const [index, { isFragment, source }] of stages.entries()) {
      const shader = gl.createShader(isFragment ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return { failure: 'it made no shader' };
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      const isCompiled = gl.getShaderParameter(shader, gl.COMPILE_STATUS);
      const problem = firstError(gl.getShaderInfoLog(shader));
      gl.deleteShader(shader);
      if (isCompiled) continue;
      if (index > 0) return { failure: `cannot write a stage that links with it: ${problem}` };
      const lacked = missing.find((name) => problem.includes(name));
      return lacked ? { failure: `it has no ${lacked}` } : { refusal: problem };
    }
    gl.linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS)) return {};
    return { refusal: firstError(gl.getProgramInfoLog(program)) };
  };
  const reply = build();
  gl.deleteProgram(program);
  if (gl.isContextLost()) throw new Error('Chromium has lost its context');
  return reply;
}
