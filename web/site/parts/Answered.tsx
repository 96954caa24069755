import type { ComponentChildren } from "preact";

import { Notice, Remark } from "../../guide";
import type { Answer } from "../context";

/** Shows an answer once it is there, or else why there is none. */
export function Answered<T>({ answer, children }: { answer: Answer<T>; children: (value: T) => ComponentChildren }) {
  if (answer.problem !== undefined) return <Notice isError>{answer.problem}</Notice>;
  return answer.value === undefined ? <Remark>Working…</Remark> : <>{children(answer.value)}</>;
}
