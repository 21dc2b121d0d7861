import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { defineConfig } from 'vite';

const root = join(import.meta.dirname, 'extension');
const goRoot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim();

/**
 * A script that Chrome loads as one file: neither the worker nor an injected script can import().
 * @param {string} input
 * @param {string} file
 * @returns {import('vite').EnvironmentOptions}
 */
function singleFile(input, file) {
  return {
    consumer: 'client',
    build: {
      copyPublicDir: false,
      rolldownOptions: { input: join(root, input), output: { format: 'iife', entryFileNames: file } },
    },
  };
}

const pages = readdirSync(root).filter((file) => file.endsWith('.html') && file !== 'panel.html');
const injected = readdirSync(join(root, 'page/entries')).map((file) => parse(file).name);

export default defineConfig({
  root,
  logLevel: 'warn',
  resolve: {
    alias: {
      'go-wasm-exec': join(goRoot, 'lib/wasm/wasm_exec.js'),
      'iconv-lite': join(root, 'documents/mail/iconv.ts'),
    },
  },
  build: {
    outDir: '../dist/extension',
    emptyOutDir: false,
    target: 'chrome125',
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
  },
  builder: {},
  environments: {
    client: { build: { rolldownOptions: { input: pages.map((page) => join(root, page)) } } },
    // Built apart, so that it starts from one script. Sharing chunks with the other pages would make that twenty.
    panel: {
      consumer: 'client',
      build: {
        copyPublicDir: false,
        rolldownOptions: {
          input: join(root, 'panel.html'),
          output: { codeSplitting: { groups: [{ name: 'panel', tags: ['$initial'] }] } },
        },
      },
    },
    worker: singleFile('worker/main.ts', 'worker.js'),
    // The interpreter is handed its module, and has no address to load one from.
    script_thread: { ...singleFile('quickjs/thread.ts', 'script-thread.js'), define: { 'import.meta': '{}' } },
    toolbar: singleFile('toolbar/main.tsx', 'toolbar/main.js'),
    sentinel: singleFile('toolbar/sentinel.ts', 'toolbar/sentinel.js'),
    ...Object.fromEntries(
      injected.map((name) => [
        `page_${name.replaceAll('-', '_')}`,
        singleFile(`page/entries/${name}.ts`, `page/${name}.js`),
      ]),
    ),
  },
});
