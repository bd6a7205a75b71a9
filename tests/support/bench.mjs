import { register } from 'tsx/esm/api';

register();

/** Imports one of the TypeScript modules in bench/, which plain Node cannot load. */
export function bench(path) {
  return import(new URL(`../../bench/${path}.ts`, import.meta.url));
}
