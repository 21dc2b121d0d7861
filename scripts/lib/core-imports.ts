// Chrome reads and checks the whole module at each cold start. These packages cost much even when they are only
// imported, and a library can bring one in, which a rule on our own files would not see.
import { go } from './build.ts';
import { wasmEnv } from './linters.ts';

const dropped: Record<string, string> = {
  'net/http': 'use outrigger/wasm/http',
  'crypto/tls': 'the browser speaks TLS',
  'crypto/x509': 'the browser checks certificates',
  'text/template': 'it calls methods by name, so the linker keeps every method',
  'github.com/dlclark/regexp2': 'use regexp',
};

/** Reports whether the core links none of them, and prints who imports one. */
export async function coreImportsHold(): Promise<boolean> {
  const format = '{{.ImportPath}} {{join .Imports " "}}';
  const faults = (await go(['list', '-deps', '-f', format, './wasm'], wasmEnv)).split('\n').flatMap((line) => {
    const [importer, ...imports] = line.split(' ');
    return imports.filter((path) => path in dropped).map((path) => `${importer} imports ${path}: ${dropped[path]}.`);
  });
  for (const fault of faults) console.error(fault);
  return faults.length === 0;
}
