import type { ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { storage } from "./storage.ts";

interface PanesProps {
  /** Of the second pane, whose size is remembered under it. */
  name: string;
  orientation: "horizontal" | "vertical";
  /** The second pane's size until the user drags it, and its least. A number is in pixels. */
  size: number | string;
  least: number;
  children: ReactNode;
  /** With none, the first pane has all the room. */
  second: ReactNode;
}

/** Two panes, and a divider that moves by pointer or arrow keys. */
export function Panes({ name, orientation, size, least, children, second }: PanesProps) {
  const first = `${orientation}-main`;
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: "signalbox",
    panelIds: second ? [first, name] : [first],
    onlySaveAfterUserInteractions: true,
    storage,
  });
  return (
    <Group className="panes" {...{ orientation, defaultLayout, onLayoutChanged }}>
      <Panel id={first} minSize="20%">
        {children}
      </Panel>
      {second && (
        <>
          <Separator className="divider-bar" aria-label={`Resize the ${name}`} />
          <Panel id={name} defaultSize={size} minSize={least}>
            {second}
          </Panel>
        </>
      )}
    </Group>
  );
}
