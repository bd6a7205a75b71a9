// Documents whose meaning is in their nesting: lists, code, front matter and twin sections.
import { between, pick, type Random } from '../../random.js';
import { changesTo, dealer, indexOf, put, some } from './changes.js';
import { childrenOf, copy, type Kind, type Model, type Thing, thing } from './model.js';
import { readIndented, readList, readSections, within } from './readers.js';

type Line = (one: Thing, index: number) => string;

function nested(model: Model, line: Line, step: number, parent = 'body', indent = ''): string {
  const deeper = indent + ' '.repeat(step);
  return childrenOf(model, parent)
    .map((one, i) => `${indent}${line(one, i)}\n${nested(model, line, step, one.id, deeper)}`)
    .join('');
}

/** Two or three parents, most with a twin of one child, and up to two leaves beside them. */
function family(random: Random, head: () => Thing, leaf: (parent: string) => Thing): Model {
  const twin = leaf('');
  const model = some(random, 2, 3, head).flatMap((one) => [one, ...some(random, 1, 3, () => leaf(one.id))]);
  for (const { id } of childrenOf(model, 'body')) {
    if (random() < 0.7) put(model, thing(id, twin.name, { ...twin.values }, twin.holds), id, between(random, 0, 3));
  }
  for (const one of some(random, 0, 2, () => leaf('body'))) put(model, one, 'body', between(random, 1, 3));
  return model;
}

const PLACES =
  'hall shed roof gate yard porch attic cellar garage kitchen stairs fence drain boiler lawn path loft barn pond';
const TIMES = ['today', 'weekly', 'later', 'twice'];

function list(random: Random, isNumbered: boolean): ReturnType<Kind> {
  const [place, hasBoxes] = [dealer(random, PLACES), random() < 0.5];
  const item = (parent: string) => {
    const values = { when: pick(random, TIMES.slice(0, 2)), ...(hasBoxes && { box: pick(random, [' ', ' ', 'x']) }) };
    return thing(parent, `${pick(random, ['Check', 'Clean'])} the ${place()}`, values, 'may');
  };
  const line: Line = ({ name, values: { box, when } }, i) =>
    `${isNumbered ? `${i + 1}.` : '-'} ${box ? `[${box}] ` : ''}${name} ${when}`;
  const to = changesTo(random, 'body', (parent) => [item(parent)]);
  return {
    base: family(random, () => item('body'), item),
    render: (model) => `# Jobs\n\n${nested(model, line, isNumbered ? 3 : 2)}`,
    read: within('# Jobs', '', readList),
    restructurings: [to.indent, to.outdent, to.move, to.carry, to.add, to.remove],
    edits: [to.edit('when', TIMES), to.edit('box', [' ', 'x'])],
    rivalries: to.rivalries('when', TIMES),
  };
}

const CALLS = 'check save load send log close open flush retry charge notify reset sync wait parse emit scan';
const BLOCKS = 'if ok:,if late:,for row in rows:,while busy:,with lock:,if not done:,with timer:,if debug:';
const ARGUMENTS = ['', 'row', '1', 'user'];

const code: Kind = (random) => {
  const [callName, blockName] = [dealer(random, CALLS), dealer(random, BLOCKS, ',')];
  const call = (parent: string) => thing(parent, callName(), { argument: pick(random, ARGUMENTS.slice(0, 2)) });
  const block = (parent: string) => thing(parent, blockName(), {}, 'must');
  const line: Line = ({ name, holds, values }) => (holds ? name : `${name}(${values.argument})`);
  const [before, after] = ['# Usage\n\n```python\n', '```\n'];
  const to = changesTo(random, 'body', (parent) => [call(parent)]);
  const wrap = (model: Model, first: Thing, count = between(random, 1, 2)) => {
    const [{ parent }, at] = [first, indexOf(model, first)];
    const [outer, lines] = [block(parent), childrenOf(model, parent).slice(at, at + count)];
    put(model, outer, parent, at);
    for (const one of lines) put(model, one, outer.id);
  };
  return {
    base: family(random, () => block('body'), call),
    render: (model) => before + nested(model, line, 4) + after,
    read: within(before, after, readIndented),
    restructurings: [to.indent, to.outdent, to.on(() => true, wrap), to.move, to.carry, to.add, to.remove],
    edits: [to.edit('argument', ARGUMENTS)],
    rivalries: [
      ...to.rivalries('argument', ARGUMENTS),
      // Nobody can say whether a line that is added between two wrapped ones belongs in the block.
      to.onBoth(
        (one, model) => childrenOf(model, one.parent).at(-1) !== one,
        (ours, our, theirs, their) => {
          wrap(ours, our, 2);
          put(theirs, call(their.parent), their.parent, indexOf(theirs, their) + 1);
        },
      ),
    ],
  };
};

const KEYS = 'draft lang name theme cache index toc search feed tags layout math share menu port depth';
const SETTINGS = ['true', 'false', 'auto', 'none'];

const frontMatter: Kind = (random) => {
  const [keyName, mapName] = [dealer(random, KEYS), dealer(random, 'site build blog print')];
  const key = (parent: string) => thing(parent, keyName(), { value: pick(random, SETTINGS.slice(0, 2)) });
  const line: Line = ({ name, holds, values }) => (holds ? `${name}:` : `${name}: ${values.value}`);
  const [before, after] = ['---\n', '---\n\nWelcome to the shop.\n'];
  const to = changesTo(random, 'body', (parent) => [key(parent)]);
  return {
    base: family(random, () => thing('body', mapName(), {}, 'must'), key),
    render: (model) => before + nested(model, line, 2) + after,
    read: within(before, after, readIndented),
    restructurings: [to.indent, to.outdent, to.move, to.swap, to.add, to.remove],
    edits: [to.edit('value', SETTINGS)],
    rivalries: [
      // A key's place means nothing, so one addition in two places is rival only if its values differ.
      ...to.rivalries('value', SETTINGS).slice(0, -1),
      (ours, theirs) => {
        const added = key('body');
        ours.unshift(added);
        theirs.push({ ...added, values: { value: 'auto' } });
      },
    ],
  };
};

const PLANS = 'Gold Basic Silver Trial Team Family Student Partner Charity';
const SHARED = ['The fee is payable', 'Support is given', 'Reports are sent'];
const OWN = 'Backups,Refunds,Upgrades,Credits,Audits,Reviews,Payouts,Checks,Renewals,Exports';
const PERIODS = ['monthly', 'weekly', 'yearly', 'daily'];

const twinSections: Kind = (random) => {
  const [plan, own] = [dealer(random, PLANS), dealer(random, OWN, ',')];
  const shared = SHARED.slice(0, between(random, 1, 3)).map((name) => thing('', name, { period: 'monthly' }));
  const sentence = (parent: string) => thing(parent, `${own()} are made`, { period: pick(random, PERIODS) });
  const section = () => {
    const head = thing('body', plan(), {}, 'must');
    const twins = copy(shared).map(({ name, values }) => thing(head.id, name, values));
    return [head, ...twins, ...some(random, 0, 1, () => sentence(head.id))];
  };
  const line: Line = ({ name, holds, values }) => (holds ? `\n## ${name}` : `\n${name} ${values.period}.`);
  const to = changesTo(random, 'body', (parent) => (parent === 'body' ? section() : [sentence(parent)]));
  const toTop = to.on(
    ({ holds }) => holds,
    (model, one) => put(model, one, 'body', 0),
  );
  return {
    base: some(random, 2, 4, section).flat(),
    render: (model) => `# Plans\n${nested(model, line, 0)}`,
    read: within('# Plans', '', readSections),
    restructurings: [toTop, to.swap, to.move, to.carry, to.add, to.remove],
    edits: [to.edit('period', PERIODS)],
    rivalries: to.rivalries('period', PERIODS),
  };
};

export const TREES: Record<string, Kind> = {
  bullets: (random) => list(random, false),
  'numbered-list': (random) => list(random, true),
  code,
  'front-matter': frontMatter,
  'twin-sections': twinSections,
};
