import { fromUtf8, toUtf8 } from "./bytes.ts";

/** The search samples this many bytes at a time. Anything shorter is no secret, and blanking it would mangle words. */
const SAMPLE_BYTES = 4;
const LONGEST_SAMPLED = 256;
const BLANK = "[token]";

const slotOf = (sample: number): number => Math.imul(sample, 0x9e3779b1) >>> 20;
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** The join tokens of one file, known only while it is read, to blank them wherever else they turn up. */
export class Tokens {
  /** Each token as it is, and as JSON spells it. Longest first, as one may contain another. */
  private readonly spellings: string[];
  private readonly samples = new Set<number>();
  private readonly sampled = new Uint8Array(2 ** 12);
  private stride = LONGEST_SAMPLED;

  constructor(tokens: string[]) {
    const secrets = tokens.filter((token) => token.length >= SAMPLE_BYTES);
    const spellings = secrets.flatMap((token) => [token, JSON.stringify(token).slice(1, -1)]);
    this.spellings = [...new Set(spellings)].sort((a, b) => b.length - a.length);
    for (const spelling of this.spellings) {
      const view = viewOf(toUtf8(spelling.slice(0, LONGEST_SAMPLED)));
      this.stride = Math.min(this.stride, view.byteLength - SAMPLE_BYTES + 1);
      for (let at = 0; at + SAMPLE_BYTES <= view.byteLength; at++) {
        this.samples.add(view.getInt32(at, true));
        this.sampled[slotOf(view.getInt32(at, true))] = 1;
      }
    }
  }

  readonly blank = (text: string): string =>
    this.spellings.reduce((blanked, token) => blanked.replaceAll(token, BLANK), text);

  /** No token is short enough to fit between two samples, so most bytes need never be read. */
  areIn(bytes: Uint8Array): boolean {
    if (this.spellings.length === 0) return false;
    const { stride, sampled, samples } = this;
    const view = viewOf(bytes);
    for (let at = 0, last = bytes.length - SAMPLE_BYTES; at <= last; at += stride) {
      const sample = view.getInt32(at, true);
      if (sampled[slotOf(sample)] === 0 || !samples.has(sample)) continue;
      const text = fromUtf8(bytes);
      return this.spellings.some((token) => text.includes(token));
    }
    return false;
  }
}
