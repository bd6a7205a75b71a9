import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask, Failure, run } from '../shell.ts';

/** The mirror and the release that this machine's apt is set to. */
function debianSource(): string[] {
  const targets = ask('apt-get', ['indextargets', '--format', '$(REPO_URI) $(CODENAME)', 'Label: Debian']);
  const source = targets?.match(/^(\S+) ([a-z]+)$/m);
  if (!source) throw new Failure("Debian's backports need apt with a Debian source, after `apt-get update`");
  return source.slice(1);
}

/** Unpacks a backport, and the packages that the machine lacks for it, into a folder. The system is left as it is. */
export async function unpackBackport(name: string, folder: string): Promise<void> {
  const [mirror, release] = debianSource();
  const state = join(folder, 'apt');
  const [sources, lists, archives] = [join(state, 'sources.list'), join(state, 'lists'), join(state, 'archives')];
  for (const each of [lists, archives]) mkdirSync(join(each, 'partial'), { recursive: true });
  writeFileSync(sources, `deb ${mirror} ${release} main\ndeb ${mirror} ${release}-backports main\n`);
  const settings = [
    `Dir::Etc::SourceList=${sources}`,
    'Dir::Etc::SourceParts=-',
    `Dir::State::Lists=${lists}`,
    `Dir::Cache=${state}`,
    // Nothing is installed, so there is no need to be root or to wait for another apt.
    'Debug::NoLocking=true',
  ];
  const apt = (...args: string[]) => run('apt-get', ['-qq', ...settings.flatMap((each) => ['-o', each]), ...args]);
  await apt('update');
  await apt('install', '--download-only', '--no-install-recommends', '--target-release', `${release}-backports`, name);
  for (const file of readdirSync(archives)) {
    if (file.endsWith('.deb')) await run('dpkg-deb', ['--extract', join(archives, file), folder]);
  }
  rmSync(state, { recursive: true });
}
