import { useLayoutEffect } from "preact/hooks";

/** The controls in which a key types text or moves a caret. */
const TYPED_IN = "textarea, input:not([type=range], [type=checkbox])";

/** Runs an action when its key is pressed anywhere but in a text field. */
export function useKeys(
  actions: Record<string, (event: KeyboardEvent) => void>,
  type: "keydown" | "keyup" = "keydown",
) {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent) {
      const action = actions[event.key];
      const isTyping = event.target instanceof Element && event.target.matches(TYPED_IN);
      if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action(event);
    }
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}
