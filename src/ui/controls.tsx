import type { LucideIcon } from "lucide-react";
import { useId, useState, type ComponentProps, type ReactNode } from "react";

import "./controls.css";

type ButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

/** `keys` joins the label in the tooltip. `text` is shown beside the icon where there is room. */
export function IconButton(props: ButtonProps & { keys?: string; text?: boolean; pressed?: boolean }) {
  const { icon: Icon, label, keys, text, pressed, className = "", ...rest } = props;
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      <Icon size={16} aria-hidden />
      {text && <span className="wide-only">{label}</span>}
    </button>
  );
}

/** A button that opens a card beside itself. The browser closes it on Escape or a click elsewhere. */
export function Popover(props: {
  label: string;
  opens: "up" | "down";
  trigger: (target: { popoverTarget: string }) => ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      {props.trigger({ popoverTarget: id })}
      <div
        id={id}
        popover="auto"
        role="group"
        aria-label={props.label}
        className={`card popover ${props.opens}`}
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && props.children}
      </div>
    </>
  );
}

export function Check(props: { checked: boolean; onChange: (on: boolean) => void; children: ReactNode }) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

type Options<T> = { label: string; value: T; options: [T, string][]; onChange: (value: T) => void };

export function Segmented<T extends string | boolean>({ label, value, options, onChange }: Options<T>) {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Select<T extends string | number | null>({ label, value, options, onChange }: Options<T>) {
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => onChange(options[Number(event.target.value)][0])}
    >
      {options.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}
