// Clauses and tracked changes for small negotiations in Word files.
import { listed } from './negotiation.mjs';
import { run } from './word-file.mjs';

export const DELIVERY = 'The Seller shall deliver the goods on time.';
export const LAW = 'This Agreement is governed by English law.';
export const payment = (days) => `The Buyer shall pay within ${days} days of the invoice.`;
export const notice = (days) => `Notice of termination takes ${days} days to run.`;

export const inserted = (bytes) => listed(bytes).filter((line) => line.includes('insertion'));
export const undated = (name, text, id) =>
  `<w:${name} w:id="${id}" w:author="Author">${name === 'del' ? run(text).replaceAll('w:t', 'w:delText') : run(text)}</w:${name}>`;
export const signed = (name, text, author) => undated(name, text, text.length).replace('"Author"', `"${author}"`);
