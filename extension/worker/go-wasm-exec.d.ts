/** Go's own loader, which defines the global class `Go`. vite.config.js resolves it from GOROOT. */
declare module 'go-wasm-exec';
