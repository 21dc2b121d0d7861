import { join } from 'node:path';

export const projectDir = join(import.meta.dirname, '../..');
export const extensionDir = join(projectDir, 'dist/extension');
export const agentdPath = join(projectDir, process.platform === 'win32' ? 'dist/agentd.exe' : 'dist/agentd');
export const gatewayPath = join(projectDir, process.platform === 'win32' ? 'dist/gateway.exe' : 'dist/gateway');
