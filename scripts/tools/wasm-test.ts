import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, Failure } from '../shell.ts';
import { testRunner } from './bindgen.ts';
import { CHROMIUM_FLAGS, findChromium, findDriver, HOW_TO_INSTALL } from './chromium.ts';
import { wasmTargetFolder } from './rust.ts';

/** The runner's own 20 seconds are too few for a browser that starts cold on a busy machine. */
const TIMEOUT_SECONDS = 180;

/** The environment in which `cargo test` runs wasm tests in headless Chromium. */
export async function wasmTestEnvironment(): Promise<Environment> {
  const binary = findChromium();
  const driver = findDriver();
  if (!binary || !driver) throw new Failure(`The wasm tests need a browser: ${HOW_TO_INSTALL}`);
  const capabilities = join(wasmTargetFolder, 'webdriver.json');
  mkdirSync(wasmTargetFolder, { recursive: true });
  writeFileSync(capabilities, JSON.stringify({ 'goog:chromeOptions': { binary, args: CHROMIUM_FLAGS } }));
  return {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: await testRunner(),
    // They are few and small, so optimising them costs far more than it saves.
    CARGO_PROFILE_DEV_OPT_LEVEL: '0',
    CHROMEDRIVER: driver,
    WASM_BINDGEN_USE_BROWSER: '1',
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    WASM_BINDGEN_TEST_TIMEOUT: String(TIMEOUT_SECONDS),
  };
}
