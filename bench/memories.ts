// The package hides its wasm memory, and drops it after a large call, so each is noted as it is made.

/** Every memory made since this module was imported, or since the list was last emptied. */
export const memories: WebAssembly.Memory[] = [];

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    const instance = new Instance(module, imports);
    memories.push(instance.exports.memory as WebAssembly.Memory);
    return instance;
  },
});
