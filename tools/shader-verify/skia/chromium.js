// WebGL, and Skia on it, in headless Chromium. Everything travels over the
// DevTools pipe: the browser opens no page and no port.

import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { draw } from './draw.js';
import { link } from './webgl.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--headless', '--remote-debugging-pipe', '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--no-first-run',
  '--disable-quic', '--disable-background-networking', '--disable-component-update',
  '--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND',
];

function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error('WebGL and SkSL version 300 need Chromium, which is not on PATH');
  return found;
}

/** @param {string} name */
function readCanvasKit(name) {
  return readFileSync(createRequire(import.meta.url).resolve(`canvaskit-wasm/bin/${name}`));
}

export class Chromium {
  #profile = '';
  #process;
  #session = '';
  #hasSkia = false;
  #lastId = 0;
  /** @type {Map<number, {resolve(value: any): void, reject(error: Error): void}>} */
  #waiting = new Map();
  #exited;

  constructor() {
    const browser = findBrowser();
    this.#profile = mkdtempSync(join(tmpdir(), 'shader-verify-'));
    // Chromium refuses to start as root with its sandbox on.
    const rootFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    this.#process = spawn(browser, [...FLAGS, ...rootFlags, `--user-data-dir=${this.#profile}`],
      { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    this.#exited = new Promise((resolve) => {
      this.#process.on('exit', resolve).on('error', resolve);
    }).then(() => {
      this.#waiting.forEach(({ reject }) => reject(new Error('Chromium has ended')));
    });
    // A broken pipe is reported as the exit that caused it.
    this.#process.stdio[3]?.on('error', () => {});
    let partial = '';
    this.#process.stdio[4]?.on('error', () => {}).on('data', (chunk) => {
      const messages = (partial + chunk).split('\0');
      partial = messages.pop() ?? '';
      messages.forEach((text) => this.#receive(JSON.parse(text)));
    });
  }

  /** @param {{id: number, result?: object, error?: {message: string}}} message */
  #receive({ id, result, error }) {
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) waiter?.reject(new Error(error.message));
    else waiter?.resolve(result);
  }

  /** @type {(method: string, params: object) => Promise<any>} */
  #call = (method, params) => new Promise((resolve, reject) => {
    if (!this.isRunning) throw new Error('Chromium has ended');
    const id = ++this.#lastId;
    this.#waiting.set(id, { resolve, reject });
    const message = { id, method, params, sessionId: this.#session || undefined };
    /** @type {import('node:stream').Writable} */ (this.#process.stdio[3])
      .write(`${JSON.stringify(message)}\0`);
  });

  get isRunning() {
    return this.#process.exitCode === null && this.#process.signalCode === null;
  }

  /** @param {string} expression */
  async #evaluate(expression) {
    const { result, exceptionDetails } = await this.#call('Runtime.evaluate',
      { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(result.description ?? exceptionDetails.text);
    return result.value;
  }

  async #openPage() {
    if (this.#session) return;
    const { targetId } = await this.#call('Target.createTarget', { url: 'about:blank' });
    const attached = await this.#call('Target.attachToTarget', { targetId, flatten: true });
    this.#session = attached.sessionId;
  }

  async #loadSkia() {
    const wasm = readCanvasKit('canvaskit.wasm').toString('base64');
    await this.#evaluate(`${readCanvasKit('canvaskit.js')};
      CanvasKitInit({ locateFile: () => 'data:application/wasm;base64,${wasm}' }).then((kit) => {
        const canvas = document.createElement('canvas');
        const gpu = kit.MakeWebGLContext(kit.GetWebGLContext(canvas, { majorVersion: 2 }));
        if (!gpu) throw new Error('Chromium has no WebGL 2');
        globalThis.draw = (request) => (${draw})(kit, gpu, request);
      })`);
  }

  /** @type {(request: import('./draw.js').Request) => Promise<import('./draw.js').Reply>} */
  draw = async (request) => {
    await this.#openPage();
    if (!this.#hasSkia) await this.#loadSkia();
    this.#hasSkia = true;
    return this.#evaluate(`draw(${JSON.stringify(request)})`);
  };

  /** @type {(request: import('./webgl.js').Request) => Promise<import('./webgl.js').Reply>} */
  link = async (request) => {
    await this.#openPage();
    return this.#evaluate(`(${link})(globalThis.contexts ??= new Map(),
      () => document.createElement('canvas'), ${JSON.stringify(request)})`);
  };

  async close() {
    this.#process.kill();
    await this.#exited;
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
