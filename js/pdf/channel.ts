// The two ends by which pdf.js talks to itself, though both halves of it run in this thread.

interface Message {
  /** Why a request failed. */
  reason?: unknown;
  /** Some of a page's drawing commands. */
  chunk?: { argsArray?: unknown[] | null };
}

export function openChannel() {
  const { port1, port2 } = new MessageChannel();
  // Copying the operands of the drawing commands takes as long as parsing them, so they are handed over as they are.
  const operands: unknown[][] = [];
  let failures = 0;
  port1.addEventListener('message', ({ data }: MessageEvent<Message | null>) => {
    if (data?.reason) failures++;
    if (data?.chunk?.argsArray === null) data.chunk.argsArray = operands.shift();
  });
  port1.start();
  port2.start();
  const worker = {
    addEventListener: port2.addEventListener.bind(port2),
    postMessage(message: Message, transfer?: Transferable[]): void {
      const own = message.chunk?.argsArray;
      if (own) operands.push(own.slice());
      port2.postMessage(
        own ? { ...message, chunk: { ...message.chunk, argsArray: null } } : message,
        (!own && transfer) || [],
      );
    },
  };
  return { reader: port1, worker, failures: () => failures };
}
