import { renewApi } from '../checks/api/record.ts';
import build from './build.ts';

export default async function api(): Promise<void> {
  await build(['wasm', 'package']);
  await renewApi();
}
