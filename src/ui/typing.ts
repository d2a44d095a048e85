/** Whether keys and pastes aimed at `target` belong to it, and not to the page's shortcuts. */
export function isTyping(target: EventTarget | null): boolean {
  const selector = "textarea, select, input:not([type=checkbox], [type=radio], [data-scrubber])";
  return target instanceof Element && target.matches(selector);
}
