/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function suggestName(word: string, candidates: readonly string[]): string | undefined {
  const folded = foldName(word);
  // One edit in three letters; so `-x` suggests no other letter.
  const limit = Math.min(Math.floor((folded.length + 1) / 3), 3);
  return candidates
    .map((name) => ({ name, distance: editDistance(folded, foldName(name)) }))
    .filter(({ distance }) => distance <= limit)
    .sort((left, right) => left.distance - right.distance)[0]?.name;
}

/** Makes `dry-run`, `dry_run` and `dryRun` the same word. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, "");
}

/** Counts insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(left: string, right: string): number {
  const table: number[][] = [];
  const cell = (row: number, column: number) => table[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 0; row <= left.length; row++) {
    const cells = [row];
    table.push(cells);
    for (let column = 1; column <= right.length; column++) {
      const swapped = left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1];
      cells[column] = Math.min(
        cell(row - 1, column) + 1,
        cell(row, column - 1) + 1,
        cell(row - 1, column - 1) + (left[row - 1] === right[column - 1] ? 0 : 1),
        swapped ? cell(row - 2, column - 2) + 1 : Number.POSITIVE_INFINITY,
      );
    }
  }
  return cell(left.length, right.length);
}
