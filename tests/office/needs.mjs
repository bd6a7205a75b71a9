import { findLibreOffice, findNewLibreOffice, findPandoc, findValidator } from '../../scripts/tools/office.ts';

const TOOLS = {
  pandoc: [findPandoc, 'install pandoc (Debian: `sudo apt-get install pandoc`)'],
  libreoffice: [
    findLibreOffice,
    'install LibreOffice (Debian: `sudo apt-get install libreoffice-writer`), or set SOFFICE_BIN',
  ],
  'libreoffice-new': [
    findNewLibreOffice,
    'set NEW_SOFFICE_BIN to LibreOffice 24.8.2 or later; on Debian `npm test -- office` fetches it',
  ],
  validator: [findValidator, 'the Open XML validator is not installed; `npm test -- office` fetches it'],
};

/** Options for a node:test test that runs a check, which skip it where the check's program is missing. */
export function needsToolFor(check) {
  const [find, advice] = TOOLS[check] ?? [];
  return !find || find() ? {} : { skip: advice };
}
