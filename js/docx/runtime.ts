import * as docx from '../../build/docx/docx.js';
import { Instance, Runtime } from '../runtime/runtime.js';

export { docx };

export const docxRuntime = new Runtime(docx, (memory) => new Instance(memory));
