/** Whether to try a file found in a folder. `path` is relative to that folder. */
export const isReplayCandidate = (path: string): boolean =>
  !/(^|[/\\])(\.[^./\\]|\.\.[^/\\]|__MACOSX([/\\]|$)|(index\.json|Thumbs\.db|desktop\.ini)$)/i.test(path);
