// Documents whose meaning is in their numbers: footnotes, clauses with references, and figures.
import { between, pick, type Random } from '../../random.js';
import { changesTo, dealer, put, some } from './changes.js';
import { childrenOf, type Kind, type Model, numberOf, type Thing, thing } from './model.js';
import { readClauses, readNotes, readSections } from './readers.js';

const SUMS = 'rent deposit fee premium levy bonus penalty refund toll fare royalty advance';
const MANNERS = ['monthly', 'promptly', 'yearly', 'early'];

const paragraphs = (texts: string[]) => `${texts.join('\n\n')}\n`;
const bodyOf = (model: Model) => childrenOf(model, 'body');
const pointer = (one: Thing) => `@${one.id}`;

const NOTES =
  'At a licensed bank.|On a working day.|Before any tax.|Unless waived.|See the schedule.|In euros.|By transfer.|As agreed.|Net of costs.|If asked for.';

const footnotes: Kind = (random) => {
  const [sum, note, gap] = [dealer(random, SUMS), dealer(random, NOTES, '|'), pick(random, [' ', '\n\n'])];
  const sentence = () => thing('body', sum(), { manner: pick(random, MANNERS), call: '' });
  const to = changesTo(random, 'body', () => [sentence()]);
  const hasNoCall = ({ values }: Thing) => !values.call;
  const annotate = (model: Model, one: Thing) => {
    const [added, body] = [thing('notes', note()), bodyOf(model)];
    put(model, added, 'notes', body.slice(0, body.indexOf(one)).filter(({ values }) => values.call).length);
    one.values.call = pointer(added);
  };
  const addNote = to.on(hasNoCall, annotate);
  const addBoth = (model: Model) => {
    const one = sentence();
    put(model, one, 'body', between(random, 0, bodyOf(model).length));
    annotate(model, one);
  };
  const addCall = to.on(hasNoCall, (model, { values }) => {
    values.call = pointer(pick(random, childrenOf(model, 'notes')));
  });
  const base = some(random, 4, 6, sentence);
  some(random, 2, 3, () => addNote(base));
  return {
    base,
    render(model) {
      const call = (target = '') => target && `[^${numberOf(model, 'notes', target)}]`;
      const line = ({ name, values }: Thing) => `The ${name} is paid ${values.manner} in full.${call(values.call)}`;
      const notes = childrenOf(model, 'notes').map(({ name }, i) => `[^${i + 1}]: ${name}`);
      return paragraphs([bodyOf(model).map(line).join(gap), ...notes]);
    },
    read: readNotes,
    restructurings: [addNote, addBoth, to.add],
    edits: [addCall, to.edit('manner', MANNERS)],
    rivalries: to.rivalries('manner', MANNERS).slice(0, 2),
  };
};

const DUTIES =
  'The Supplier delivers the goods|The Buyer pays each invoice|The Buyer inspects each delivery|The Supplier repairs any defect|Each party reports a breach|The Agent keeps the accounts|The Supplier insures the cargo|The Buyer returns the pallets|Each party names a contact|The Agent collects the duty|The Buyer places its orders';
const OUTSIDE = [
  'Section 2 (Sherman Act) applies.',
  'Article 2 of the Code applies.',
  'Section 3 of the Companies Act applies.',
  'Under the Civil Code, Article 1 applies.',
];

const clauses: Kind = (random) => {
  const duty = dealer(random, DUTIES, '|');
  const clause = () =>
    thing('body', duty(), {
      manner: pick(random, MANNERS),
      own: '',
      outside: random() < 0.2 ? pick(random, OUTSIDE) : '',
    });
  const to = changesTo(random, 'body', () => [clause()]);
  const refer = to.on(
    ({ values }) => !values.own,
    (model, one) => {
      const others = model.filter((other) => other !== one);
      one.values.own = pointer(pick(random, others));
    },
  );
  const cite = to.on(
    ({ values }) => !values.outside && !values.own,
    (_, { values }) => Object.assign(values, { outside: pick(random, OUTSIDE) }),
  );
  const base = some(random, 4, 6, clause);
  some(random, 1, 2, () => refer(base));
  return {
    base,
    render(model) {
      const own = (target = '') => target && `, subject to Section ${numberOf(model, 'body', target)}`;
      const line = ({ name, values }: Thing, i: number) =>
        `${i + 1}. ${name} ${values.manner} at its own cost${own(values.own)}. ${values.outside}`.trimEnd();
      return paragraphs(bodyOf(model).map(line));
    },
    read: readClauses,
    restructurings: [to.add, to.remove, to.move, to.swap],
    edits: [refer, cite, to.edit('manner', MANNERS)],
    rivalries: to.rivalries('manner', MANNERS),
  };
};

/** The figures differ from the first in one place each, so that two changes could blend into a third. */
function figures(random: Random, names: string, amounts: string[], line: (name: string, amount?: string) => string) {
  const name = dealer(random, names);
  const sentence = () => thing('body', name(), { amount: amounts[0] ?? '' });
  const to = changesTo(random, 'body', () => [sentence()]);
  return {
    base: some(random, 2, 5, sentence),
    render: (model: Model) => paragraphs(bodyOf(model).map((one) => line(one.name, one.values.amount))),
    read: readSections,
    restructurings: [to.add, to.remove, to.move, to.swap],
    edits: [to.edit('amount', amounts)],
    rivalries: to.rivalries('amount', amounts),
  };
}

export const NUMBERS: Record<string, Kind> = {
  footnotes,
  clauses,
  'spaced-figures': (random) => {
    const space = pick(random, [' ', '\u00a0', '\u202f']);
    const amounts = ['1 250 000', '2 250 000', '1 250 500', '1 750 000'].map((one) => one.replaceAll(' ', space));
    return figures(random, SUMS, amounts, (name, amount) => `The ${name} is ${amount} euros.`);
  },
  'chinese-figures': (random) =>
    figures(
      random,
      '违约金 租金 押金 运费 保险费 服务费 定金 利息 税款 佣金',
      ['三百五十', '四百五十', '三百六十', '三百五十八'],
      (name, amount) => `${name}为${amount}元。`,
    ),
};
