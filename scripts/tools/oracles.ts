import { dirname } from 'node:path';
import { digest } from '../files.ts';
import { ask, Failure, run, say } from '../shell.ts';
import { cached } from './cache.ts';

/** The reference tools, by their Debian packages, each with a command that works once it is there. */
const PROGRAMS: Record<string, [string, string[]]> = {
  git: ['git', ['--version']],
  diffutils: ['diff', ['--version']],
  patch: ['patch', ['--version']],
  'python3-pip': ['python3', ['-m', 'pip', '--version']],
};

const PYTHON_PACKAGES = ['guardrails-ai==0.11.0', 'diff-match-patch==20241021'];

export function missingOracles(): string[] {
  return Object.entries(PROGRAMS).flatMap(([name, [command, args]]) => (ask(command, args) ? [] : [name]));
}

export function requireOracles(): void {
  const missing = missingOracles().join(' ');
  if (missing) throw new Failure(`The tests need reference tools (Debian: \`sudo apt-get install ${missing}\`)`);
}

/** The folder that holds guardrails-ai and what its merge imports. */
export async function pythonPackages(): Promise<string> {
  const bin = await cached(`python-${digest(PYTHON_PACKAGES)}`, (folder) => {
    say(`Installing ${PYTHON_PACKAGES.join(' and ')} into ${folder}`);
    // Only one file of guardrails-ai is loaded, so neither its dependencies nor its range of Pythons matter.
    const flags = ['--quiet', '--no-deps', '--ignore-requires-python', '--target', folder];
    return run('python3', ['-m', 'pip', 'install', ...flags, ...PYTHON_PACKAGES], { PIP_ROOT_USER_ACTION: 'ignore' });
  });
  return dirname(bin);
}
