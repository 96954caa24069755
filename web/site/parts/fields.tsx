// The parts that the site's forms are made of.

import type { ComponentChildren } from "preact";

import { Notice } from "../../guide";

export type Choice = [value: string | number, text: string];

interface SelectProps {
  label: string;
  name: string;
  value: string | number;
  choices: Choice[];
  onChange: (value: string) => void;
}

export const Select = ({ label, name, value, choices, onChange }: SelectProps) => (
  <label>
    {label}
    <select name={name} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {choices.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  </label>
);

/** What has been chosen, each as a button that takes it away. The focus then goes to the field before them. */
export function Chips({
  texts,
  remove,
  children,
}: {
  texts: string[];
  remove: (index: number) => void;
  children: ComponentChildren;
}) {
  function take(index: number, button: HTMLElement) {
    button.closest(".chips")?.querySelector<HTMLElement>("input, select")?.focus();
    remove(index);
  }
  return (
    <div class="chips">
      {children}
      <div class="row terms">
        {texts.map((text, index) => (
          <button type="button" aria-label={`Remove ${text}`} onClick={(event) => take(index, event.currentTarget)}>
            {text} ×
          </button>
        ))}
      </div>
    </div>
  );
}

export const Steps = ({ steps }: { steps: string[] }) => (
  <ol class="steps">
    {steps.map((step) => (
      <li>{step}</li>
    ))}
  </ol>
);

export const Notices = ({ texts }: { texts: string[] }) => (
  <>
    {texts.map((text) => (
      <Notice>{text}</Notice>
    ))}
  </>
);
