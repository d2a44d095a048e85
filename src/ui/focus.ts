/** For a control that is about to vanish: the keyboard carries on from the panel that takes its place. */
export function focusPanel(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>("aside [role=tabpanel]")?.focus());
}
