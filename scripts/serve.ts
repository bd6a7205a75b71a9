import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

const HOST = '127.0.0.1';

export interface Serving {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder to this machine alone, on the first free port from `port` up, or on any if none is given. */
export async function serve(folder: string, port = 0): Promise<Serving> {
  // `dev` looks at the folder on each request, so a reload shows a new build.
  const server = createServer(sirv(folder, { dev: true }));
  await listen(server, port);
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    await listen(server, port + 1);
  }
}
