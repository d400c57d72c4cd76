/** With four bytes for each, and an ending, this stays within any system's 255. */
const MAX_CHARACTERS = 48;
/** Windows takes these for devices, whatever their ending. */
const DEVICES = /^(con|prn|aux|nul|(com|lpt)\p{N})$/iu;

/** Makes file names that are legal and distinct on Windows, macOS and Linux. */
export class FileNames {
  private readonly counts = new Map<string, number>();

  /**
   * `folder/name`, with no ending. Names hold no dot, so they cannot climb or clash with endings.
   */
  next(folder: string, name: string): string {
    const plain = name.normalize().replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "_");
    const short = [...plain].slice(0, MAX_CHARACTERS).join("") || "_";
    const path = `${folder}/${DEVICES.test(short) ? `${short}_` : short}`;
    const key = path.normalize("NFKD").toLowerCase().toUpperCase();
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count === 1 ? path : `${path} (${count})`;
  }
}
