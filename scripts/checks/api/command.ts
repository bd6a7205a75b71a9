// The command's operands and flags, read from its help, which is made from the declarations that parse them.

import { ask, Failure } from '../../shell.ts';

/** A flag and its value, and then its choices if it has any: only those push its meaning onto a second line. */
const FLAG = /^ +(-\S.*?) {2,}(?:(.*)\n +(?=[^-\s]))?/gm;

export function describeCommand(path: string): string {
  const help = (...words: string[]) => {
    const text = ask(process.execPath, [path, ...words, '--help']);
    if (!text) throw new Failure(`${path} gave no help`);
    return text;
  };
  const general = help();
  const commands = [...general.matchAll(/^ {2}(\w[\w-]*) /gm)].map(([, name = '']) => help(name));
  return [general, ...commands].map(describeHelp).join('\n\n');
}

/** The usage line and the flags, without the prose. */
export function describeHelp(help: string): string {
  const flags = [...help.slice(help.indexOf('\nOptions:')).matchAll(FLAG)].map(
    ([, term, choices]) => `  ${term}${choices ? `: ${choices}` : ''}`,
  );
  return [/^Usage: (.*)/.exec(help)?.[1], ...flags.sort()].join('\n');
}
