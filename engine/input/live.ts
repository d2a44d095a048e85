/** What a command that watches a policy tells the page. Nothing goes the other way. */

/** Both the parameter that makes the page listen, and the URL of the server's events. */
export const LIVE = "live";

export interface LiveStatus {
  /** The names of the policies' own files. */
  watched: string[];
  /** The URL of the last episode that was played to its end. */
  episode: string | null;
  /** What that episode is measured against, and what to call it. */
  earlier: { url: string; name: string } | null;
  /** The turn that a newer version has reached, or null if none is being played. */
  playing: number | null;
  /** Why the last save gave no episode. */
  error: string | null;
}
