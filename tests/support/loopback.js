// Preloaded into another project's server, so that it listens on a free loopback port and prints it.
import { Server } from 'node:net';

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, '127.0.0.1', () => process.stdout.write(`http://127.0.0.1:${this.address().port}\n`));
};
