// Stands in for node:module, with which bench/peers.ts loads its one CommonJS peer.
import diffSequences from 'diff-sequences';

export const createRequire = () => () => diffSequences;
