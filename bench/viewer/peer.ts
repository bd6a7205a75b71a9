// The page to beat: jsdiff and diff2html as their manuals show them, side by side with changed words marked.
import { createTwoFilesPatch } from 'diff';
import { html } from 'diff2html';

document.addEventListener('drop', async ({ dataTransfer }) => {
  const [before = '', after = ''] = await Promise.all([...(dataTransfer?.files ?? [])].map((file) => file.text()));
  const patch = createTwoFilesPatch('old.txt', 'new.txt', before, after);
  document.body.innerHTML = html(patch, { outputFormat: 'side-by-side', matching: 'lines', drawFileList: false });
});
