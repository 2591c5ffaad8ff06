import { lentBaked } from '../engine/baked.ts';
import { RetickError } from '../error.ts';
import { VERSION_MAJOR, VERSION_MINOR, VERSION_PATCH } from '../generated/constants.ts';
import { type Exports, Module } from './module.ts';

/** Where retick.wasm is, its bytes, or the module already compiled. */
export type Source = string | URL | Uint8Array | ArrayBuffer | WebAssembly.Module;

const WASI_BAD_FILE = 8;

// A module of one function, which makes a SIMD vector: (func (result v128) i32.const 0 i8x16.splat)
const SIMD_PROBE = [
  0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00, 0x01, 0x05, 0x01, 0x60, 0x00, 0x01, 0x7b, 0x03,
  0x02, 0x01, 0x00, 0x0a, 0x08, 0x01, 0x06, 0x00, 0x41, 0x00, 0xfd, 0x0f, 0x0b,
];

function needSimd(): void {
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(Uint8Array.from(SIMD_PROBE))) {
    throw new RetickError('unsupported',
      'This browser cannot run WebAssembly with SIMD, which Retick needs. ' +
      'Use Chrome 91, Firefox 89, Safari 16.4 or a later version.');
  }
}

// Node's fetch() reads no files. Its module is not imported, which bundlers would follow.
async function download(place: string | URL): Promise<Uint8Array | ArrayBuffer> {
  const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;
  const files = node?.getBuiltinModule?.('node:fs/promises');
  if (files !== undefined && !/^(https?|data|blob):/.test(String(place))) {
    return files.readFile(String(place).startsWith('file:') ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) {
    throw new Error(`${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  const isPlace = typeof source === 'string' || source instanceof URL;
  const name = isPlace ? String(source) : 'the data';
  const bytes = !isPlace ? source : await download(source).catch((error: unknown) => {
    throw new RetickError('ioFailed', `${name}: ${(error as Error).message}`);
  });
  return WebAssembly.compile(bytes as BufferSource).catch((error: unknown) => {
    throw new RetickError('foreignData',
      `${name} is not a WebAssembly module that can run here: ${(error as Error).message}`);
  });
}

function needSameVersion(module: Module): void {
  const ours = `${VERSION_MAJOR}.${VERSION_MINOR}.${VERSION_PATCH}`;
  const its = module.text(module.c.version_string());
  if (its !== ours) {
    throw new RetickError('versionDiffers',
      `the module was built from Retick ${its}, and this package is ${ours}`);
  }
}

export async function instantiate(source: Source): Promise<Module> {
  needSimd();
  const compiled = await compile(source);
  if (!WebAssembly.Module.exports(compiled).some(({ name }) => name === 'hook_address')) {
    throw new RetickError('foreignData', 'the module is not one of this version of Retick');
  }

  // The C library looks for open folders as it starts. There are no files here.
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(compiled)) {
    system[name] = () => WASI_BAD_FILE;
  }
  system.random_get = (at: number, size: number) => {
    crypto.getRandomValues(new Uint8Array(module.c.memory.buffer, at, size));
    return 0;
  };
  const hook: Module['dispatch'] = (user, index, a, b, c, d, e, f) =>
    module.dispatch(user, index, a, b, c, d, e, f);
  const imports = { wasi_snapshot_preview1: system, retick: { hook } };
  const { exports } = await WebAssembly.instantiate(compiled, imports);
  (exports._initialize as () => void)();
  const module: Module = new Module(exports as unknown as Exports, lentBaked);
  needSameVersion(module);
  return module;
}
