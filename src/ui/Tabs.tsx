import { Tabs as Radix } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { Guard } from "./Guard.tsx";
import "./tabs.css";

interface TabsProps<Id extends string> {
  label: string;
  tabs: Record<Id, { title: string; Content: ComponentType }>;
  value: Id;
  onChange: (id: Id) => void;
  /** Sits at the end of the row of tabs. */
  children?: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: TabsProps<Id>) {
  const { Content } = tabs[value];
  return (
    <Radix.Root className="tabs" value={value} onValueChange={(id) => onChange(id as Id)}>
      <div className="row tab-row">
        <Radix.List aria-label={label}>
          {(Object.keys(tabs) as Id[]).map((id) => (
            <Radix.Trigger key={id} value={id} onClick={() => id === value && onChange(id)}>
              {tabs[id].title}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {children}
      </div>
      <Radix.Content key={value} value={value} className="tab-content">
        <Guard name="panel">
          <Content />
        </Guard>
      </Radix.Content>
    </Radix.Root>
  );
}
