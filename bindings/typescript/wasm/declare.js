// Prints the C interface as TypeScript declarations, so that the compiler checks every call and fills in
// every offset: node declare.js CLANG HEADER
import { execFileSync } from 'node:child_process';

/** @typedef {{ kind: string, name?: string, type?: { qualType: string }, inner?: Declaration[] }} Declaration */

const [clang = '', header = ''] = process.argv.slice(2);

/** @param {string} option */
function dump(option) {
  const target = ['--target=wasm32-unknown-emscripten', '-ffreestanding', '-fsyntax-only'];
  return execFileSync(clang, [...target, '-Xclang', option, header], { encoding: 'utf8', maxBuffer: 1e9 });
}

const layouts = dump('-fdump-record-layouts-complete').matchAll(
  /\| struct arcshot_(\w+)\n([^]*?)\[sizeof=(\d+)/g,
);
const structs = new Set();
console.log('/** The offset of each field of each struct, in bytes. */\ndeclare namespace c {');
for (const [, name, body = '', size] of layouts) {
  // The fields of a struct within the struct are indented further.
  const fields = Array.from(body.matchAll(/(\d+) \| {3}\S.*?(\w+)$/gm), ([, at, key]) => `${key} = ${at}`);
  console.log(`  const enum ${name} { ${fields.join(', ')}, sizeof = ${size} }`);
  structs.add(`arcshot_${name}`);
}

console.log('}\n\ninterface CFunctions {');
// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- the linter sees no JSDoc cast
const /** @type {Declaration} */ file = JSON.parse(dump('-ast-dump=json'));
for (const { kind, name, type, inner = [] } of file.inner ?? []) {
  if (kind !== 'FunctionDecl') continue;
  const parameters = inner
    .filter((part) => part.kind === 'ParmVarDecl')
    .map((part) => `${part.name}_: ${part.type?.qualType.endsWith('int64_t') ? 'bigint' : 'number'}`);
  // WebAssembly returns a struct through a pointer that comes first.
  if (structs.has(type?.qualType.split(' ')[0])) parameters.unshift('result: number');
  console.log(`  ${name}: (${parameters.join(', ')}) => number;`);
}
console.log('}');
