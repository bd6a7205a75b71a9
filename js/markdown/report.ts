import { oneOf, optional } from '../base/arguments.js';
import { withoutComments } from '../base/markup.js';
import type { Comparison, MarkdownOptions } from '../base/types.js';
import { checkComparison } from '../calls/shapes.js';
import { Redline } from '../redline/redline.js';
import { creditsOf } from '../revisions/authors.js';
import { changeSetOf } from '../revisions/change-set.js';
import { criticMarkup } from './critic.js';
import { githubComment } from './github.js';

/** Writes a redline as Markdown: a comment for a pull request, or the whole document in CriticMarkup. */
export function toMarkdown(comparison: Comparison, options?: MarkdownOptions): string {
  checkComparison('comparison', comparison);
  // Made here, since a bundler would keep a call at the top even where nothing imports this function.
  const checkOptions = optional<MarkdownOptions>({ style: oneOf('github', 'criticmarkup') });
  const { style } = options === undefined ? {} : checkOptions('options', options);
  const redline = new Redline(withoutComments(comparison), changeSetOf, creditsOf);
  return style === 'criticmarkup' ? criticMarkup(redline) : githubComment(redline);
}
