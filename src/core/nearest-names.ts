import { distance } from "fastest-levenshtein";

/** Lower is nearer. Infinity for a name that is not like what was typed. */
function remoteness(typed: string, name: string): number {
  const allowed = Math.min(Math.max(1, Math.floor(typed.length / 3)), typed.length - 1);
  const edits = Math.abs(name.length - typed.length) > allowed ? Infinity : distance(typed, name);
  if (edits <= allowed) return edits;
  // "head" is likely to mean "mixamorig:Head", though less so than a name with a slip in it.
  return typed.length > 1 && name.includes(typed) ? name.length + allowed : Infinity;
}

/** The names that someone who typed `typed` may have meant, the likeliest first. */
export function nearestNames(typed: string, names: readonly string[]): string[] {
  const wanted = typed.trim().toLowerCase();
  return names
    .map((name) => ({ name, remoteness: remoteness(wanted, name.toLowerCase()) }))
    .filter(({ remoteness }) => remoteness < Infinity)
    .sort((a, b) => a.remoteness - b.remoteness)
    .map(({ name }) => name);
}
