// Loads pdf.js, and opens files with it in this thread, with nothing fetched, evaluated or printed.

import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { AnchorlineError } from '../base/error.js';
import { openChannel } from './channel.js';

export interface Opened {
  document: PDFDocumentProxy;
  /** Of the drawing commands, by their codes. */
  commandNames: Map<number, string>;
  /** How many requests have failed. pdf.js gives what it has of a page's drawing commands even then. */
  failures(): number;
  /** Whether a font has asked for a character map that is not at hand. */
  lacksCharacterMap(): boolean;
}

let loading: ReturnType<typeof load> | undefined;

async function load() {
  // The worker's module announces itself in a global, which would move the host's own pdf.js off its worker.
  const host = globalThis as { pdfjsWorker?: unknown };
  const before = host.pdfjsWorker;
  try {
    const api = await import('pdfjs-dist/legacy/build/pdf.mjs');
    const { WorkerMessageHandler } = await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
    host.pdfjsWorker = before;
    return { api, WorkerMessageHandler };
  } catch (cause) {
    loading = undefined;
    throw unusable(`which could not be loaded${isMissing(cause) ? '' : ` (${(cause as Error).message})`}`, cause);
  }
}

const isMissing = (cause: unknown) => /MODULE_NOT_FOUND/.test(String((cause as { code?: string }).code));

/** The last release of pdfjs-dist that is made for Node 20. Later ones are for Node 22.13. */
const FOR_NODE_20 = '5.6.205';

function unusable(why: string, cause?: unknown): AnchorlineError {
  const node = globalThis.process?.versions?.node;
  const advice =
    Number.parseInt(node ?? '', 10) < 22
      ? `With Node ${node}, run: npm install pdfjs-dist@${FOR_NODE_20}. For a later release, use Node 22.13 or later`
      : `Run: npm install pdfjs-dist, or pdfjs-dist@${FOR_NODE_20} for an older browser`;
  const message = `Reading a PDF needs the package pdfjs-dist, ${why}. ${advice}`;
  return new AnchorlineError('unsupported-format', message, { cause });
}

/** Older Chinese, Japanese and Korean fonts name one of the maps that pdfjs-dist ships. Only Node can reach them. */
function readCharacterMap(filename: string): Uint8Array {
  if (typeof __filename !== 'string' || !/^[\w-]+\.bcmap$/.test(filename)) throw new Error(`No map ${filename}`);
  const { resolve } = process.getBuiltinModule('module').createRequire(__filename);
  return new Uint8Array(process.getBuiltinModule('fs').readFileSync(resolve(`pdfjs-dist/cmaps/${filename}`)));
}

function coded(cause: unknown): AnchorlineError {
  if (cause instanceof AnchorlineError) return cause;
  const { name, message } = cause as Error;
  return name === 'PasswordException'
    ? new AnchorlineError('unsupported-format', 'The PDF is password-protected. Save a copy without the password')
    : new AnchorlineError('corrupt-document', `The PDF is damaged: ${message}`, { cause });
}

/** A `strict` document rejects a page with errors, where a `lenient` one gives what it can of it. */
export async function withDocument<T>(
  bytes: Uint8Array,
  mode: 'strict' | 'lenient',
  work: (opened: Opened) => Promise<T>,
): Promise<T> {
  loading ??= load();
  const { api, WorkerMessageHandler } = await loading;
  // Releases up to 6.0 bring these with them, and later ones expect them of the host.
  const isEquipped = 'withResolvers' in Promise && 'transferToFixedLength' in ArrayBuffer.prototype;
  if (!isEquipped) throw unusable(`and its release ${api.version} is too new for this host`);
  const verbosity = api.VerbosityLevel.ERRORS;
  let lacksMap = false;
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind !== 'cMapUrl') throw new Error('Text is read without font programs and decoders');
      try {
        return readCharacterMap(filename);
      } catch (error) {
        lacksMap = true;
        throw error;
      }
    }
  }
  const channel = openChannel();
  let task: ReturnType<typeof api.getDocument> | undefined;
  let worker: InstanceType<typeof api.PDFWorker> | undefined;
  try {
    WorkerMessageHandler.initializeFromPort(channel.worker);
    worker = api.PDFWorker.create({ port: channel.reader as unknown as Worker, verbosity });
    task = api.getDocument({
      // pdf.js takes the buffer for itself.
      data: bytes.slice(),
      worker,
      verbosity,
      BinaryDataFactory,
      stopAtErrors: mode === 'strict',
      maxImageSize: 0,
      disableFontFace: true,
      // From release 6, a font has its name only on request.
      fontExtraProperties: true,
      isEvalSupported: false,
      useSystemFonts: false,
      useWasm: false,
      useWorkerFetch: false,
    });
    const commandNames = new Map(Object.entries(api.OPS).map(([name, code]) => [code, name]));
    return await work({
      document: await task.promise,
      commandNames,
      failures: channel.failures,
      lacksCharacterMap: () => lacksMap,
    });
  } catch (error) {
    throw coded(error);
  } finally {
    // An open port would keep the process alive.
    await Promise.allSettled([task?.destroy()]);
    worker?.destroy();
    channel.reader.close();
  }
}
