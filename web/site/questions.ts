// What the user is asked before a file takes the place of others.

import type { Verification } from "./answers";
import { type Change, PLAYED, type Setup, ownFiles, withChange } from "./setup";

export interface Question {
  title: string;
  /** The verdict on a dump whose hash is not known. */
  verification?: Verification;
  remark?: string;
  /** One without a setup closes the game. */
  choices: { label: string; setup?: Setup }[];
}

export const namesOf = (files: { name: string }[]) => files.map((file) => file.name).join(", ");

/** A new dump is opened at once, unless its hash is unknown or the user's files would go. */
export function aboutDump(setup: Setup, verification: Verification, current?: Setup): Question | undefined {
  const [isDoubtful, lost] = [verification.status === "modified", ownFiles(current)];
  if (!isDoubtful && lost.length === 0) return undefined;
  const question: Question = { title: setup.dump.name, choices: [{ label: "Open it alone", setup }] };
  if (isDoubtful) Object.assign(question, { verification, choices: [{ label: "Read it anyway", setup }] });
  if (current && lost.length > 0) {
    const played = PLAYED.filter((kind) => !current[kind]?.isBuiltIn).map((kind) => [kind, current[kind]]);
    const changes = setup.changes.reduce(withChange, current.changes);
    question.choices.push({
      label: "Open it with my files",
      setup: { ...Object.fromEntries(played), ...setup, changes },
    });
    question.remark = `It takes the place of ${current.dump.name}, and closes ${namesOf(lost)}.`;
  }
  return question;
}

/** A second patch may be another hack to try, or an add-on to the first. */
export function aboutPatch(setup: Setup, current?: Setup): Question | undefined {
  const patchesOf = (changes: Change[] = []) => changes.filter((change) => change.kind === "patch");
  const patches = patchesOf(setup.changes);
  const old = patches.filter((patch) => current?.changes.includes(patch));
  if (old.length === 0 || patches.length <= patchesOf(current?.changes).length) return undefined;
  const instead = { ...setup, changes: setup.changes.filter((change) => !old.includes(change)) };
  return {
    title: namesOf(patches.filter((patch) => !old.includes(patch))),
    remark: `The game is already patched with ${namesOf(old)}.`,
    choices: [
      { label: "Use it instead", setup: instead },
      { label: "Apply both", setup },
    ],
  };
}

export function aboutClosing(current?: Setup): Question | undefined {
  const lost = ownFiles(current);
  if (!current || lost.length === 0) return undefined;
  const remark = `This browser will also forget ${namesOf(lost)}. The files on your computer stay as they are.`;
  return { title: `Close ${current.dump.name}?`, remark, choices: [{ label: "Forget them all" }] };
}
