import type { ComponentChildren } from "preact";

import { useWorkbench } from "../context";
import type { Slot } from "../workbench";

interface Props {
  slot: Exclude<Slot, "anywhere">;
  label: string;
  isPrimary?: boolean;
  children: ComponentChildren;
}

/** A place to drop files on, with a button for choosing them. */
export function Picker({ slot, label, isPrimary, children }: Props) {
  const workbench = useWorkbench();

  function give({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    workbench.give([...(input.files ?? [])], slot);
    // The same file can then be chosen again, after it has been saved anew.
    input.value = "";
  }

  return (
    <div class="picker" data-slot={slot}>
      <label class={isPrimary ? "button primary" : "button"}>
        {label}
        <input type="file" multiple onChange={give} />
      </label>
      {children}
    </div>
  );
}
