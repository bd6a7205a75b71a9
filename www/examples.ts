// What each mode opens on. The contract is the one that the tests know the right answers for.
import original from '../tests/fixtures/contract/v1.md';
import revised from '../tests/fixtures/contract/v2.md';
import rival from '../tests/fixtures/contract/v2c.md';
import { example } from './shell/source.js';

const first = example('agreement-v1.md', original);
const second = example('agreement-v2.md', revised);

export const COMPARE_EXAMPLE = [first, second] as const;
export const MERGE_EXAMPLE = [first, second, example('agreement-counsel.md', rival)] as const;

const notice = (days: number, postage: string, refund: string) => `Returns and refunds

Changed your mind? You can return any item within ${days} days of delivery (Monday to Sunday), as long as it is unused and in its original packaging.

Gift cards, opened software and goods that were made to order cannot be sent back unless they arrived damaged.

To start a return, sign in to your account and print a label. Postage is ${postage}. Keep your receipt (UK and EU orders only).

We will ${refund} your money to the card that you paid with, no later than five business days after the parcel reaches us.
`;

export const CHECK_EXAMPLE = [
  example('returns-published.txt', notice(30, 'free', 'refnud')),
  example('returns-working.txt', notice(14, 'at your own cost', 'refnud')),
  example('returns-corrected.txt', notice(14, 'at your own cost', 'refund')),
] as const;
