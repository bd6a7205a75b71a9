/**
 * Gives each role a file, since a drop has no useful order. A name with one of a role's words takes
 * that role. The rest go by name, so that "v9" precedes "v10" and "lease" precedes "lease final".
 */
export function inRoleOrder(files: readonly File[], wordsByRole: readonly (readonly string[])[]): File[] {
  const stem = (file: File) => file.name.replace(/\.[a-z]+$/i, '').toLowerCase();
  const rest = [...files].sort((a, b) => stem(a).localeCompare(stem(b), 'en', { numeric: true }));
  const named = wordsByRole.map((words) => {
    const [match, rival] = rest.filter((file) =>
      words.some((word) =>
        stem(file)
          .split(/[^a-z]/)
          .includes(word),
      ),
    );
    return match && !rival ? rest.splice(rest.indexOf(match), 1)[0] : undefined;
  });
  return named.flatMap((file) => file ?? rest.shift() ?? []);
}
