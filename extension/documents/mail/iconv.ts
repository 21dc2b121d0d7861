// Stands in for iconv-lite, which the reader of .msg files asks for and which needs Node's Buffer. See vite.config.js.
export const decode = (bytes: Uint8Array, encoding: string): string => new TextDecoder(encoding).decode(bytes);
